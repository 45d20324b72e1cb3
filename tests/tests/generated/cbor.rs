//! States through a binary format.

use serde::Deserialize;
use serde::de::value::{BytesDeserializer, Error};

solver::puzzle! {
    #[graph(runtime)]
    mod long {
        state { cells: [Unoccupied | Occupied; 500] }
        moves { Wait }
        start (Unoccupied^500);
        Try { e._ = Imposs; }
    }
}

#[test]
fn a_long_state_is_read_back() {
    let mut bytes = Vec::new();
    ciborium::into_writer(&(long::START, long::Move::Wait), &mut bytes).unwrap();
    assert!(bytes.len() > 5_000);
    assert_eq!(
        ciborium::from_reader::<(long::State, long::Move), _>(&*bytes).unwrap(),
        (long::START, long::Move::Wait)
    );
}

#[test]
fn a_state_is_read_from_the_bytes_of_its_text() {
    let read = |bytes: &[u8]| long::State::deserialize(BytesDeserializer::<Error>::new(bytes));
    assert_eq!(read(long::START.to_string().as_bytes()), Ok(long::START));
    assert!(read(b"\xff").unwrap_err().to_string().contains("expected a string in the puzzle's notation"));
}
