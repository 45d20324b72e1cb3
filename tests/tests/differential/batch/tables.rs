//! Written by `write_the_batch`.

use crate::surface::check_surface;

crate::emitted::tables! {
pub mod table_307 {
    type Ty1 = 0..=9223372036854775807;
    type Ty0 = 0..=2;
    type Ty5 = {bool};
    type Ty4 = B | (D, bool, Ty3) | E | A;
    type Ty3 = {Ty2; 0..=LEN};
    type Ty2 = '.';
    const TWO = 2;
    const LEN = 2;
    state { f0: {Ty4; 0..=1}, f1: [(bool, [Ty5; 1]); 1], f2: -1048576..=1048576 }
    moves { M0, M1(Ty2), M2 }
    start {B} ((true ({true}))) [-1048575];
    Estimate {
        e._ = 3;
        e._ = Imposs;
    }
    Cost {
        M0 {e.1} (e.2) s.3 @ 1048576 = 2;
        M1('.') { f1[(1) % 1]: (s.1 t.2), f1[0][0]: true, f1[0][1][0]: {s.3} }, [3 >= -1]^2: e._, s.3: s.4 = <Abs [<Count true s.4^[(1) % 3]>]>;
        M2 e.1 1048576 = Imposs;
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        M1(s.1) {s.2} t.3 s.4, s.2 t.3: e.5 s.6 e.7 = {s.2} t.3 s.4;
        e.1 e.2^0 s.3, [-((s.3 % s.3))]: s.4, if E != E, if (e.2[0] == e.2[0]) || (s.3 != state.f2) = [e.2[0]] state.f1 s.3;
        s.1(s.2) {e.3} (e.4) s.5 = { f1[0]: state.f1[0], f1[s.5][0]: state.f1[s.5][0] };
        e._ = Imposs;
        e._ = Imposs;
    }
}
pub mod table_320 {
    type Ty2 = '.';
    type Ty1 = -1..=28;
    type Ty0 = 0..=2;
    type Ty3 = (F, Ty0) | (B, Ty0, [Ty2; 3], Ty2) | D;
    const TWO = 2;
    const LEN = 4;
    state { f0: [bool; 2], f1: [Ty0; 2], f2: [Ty3; 34] }
    moves { M0(Ty0), M1, M2, M3 }
    start { f2: ((F 2) (F 2) (B 2 ('.' '.' '.') '.') (B 2 ('.' '.' '.') '.') D D (F 2) (B 0 ('.' '.' '.') '.') (F 1) (B 1 ('.' '.' '.') '.') D D (F 2) (B 1 ('.' '.' '.') '.') D (B 1 ('.' '.' '.') '.') (F 1) D D (B 1 ('.' '.' '.') '.') (F 1) (B 0 ('.' '.' '.') '.') (B 0 ('.' '.' '.') '.') (B 1 ('.' '.' '.') '.') D (B 0 ('.' '.' '.') '.') (F 1) (B 0 ('.' '.' '.') '.') (B 0 ('.' '.' '.') '.') (B 2 ('.' '.' '.') '.') (B 0 ('.' '.' '.') '.') (F 0) D (B 1 ('.' '.' '.') '.')), f1: (2 0), f0: (true true) };
    const K0 = 2 0 0;
        goal (e.1 false true) (e.2 1 e.3) (t.4 t.5 e.6), <H0 (e.1 [t.4 in Ty3] true)>: { f0: (e.7 e.8 false e.9 s.10), f1: (s.11 e.12^1 e.13), f2[12]: s.14, f2[(s.11) % 34]: t.4 };
    Try {
        M0(s.1) { f2[s.1]: (e.2 e.3 e.4), .. } = { .. };
        M2 { .. }, [all(for s.2 in 0..=(<Count (2 2)>) % 9 => s.2 > <Count (0 0)>)]: s.3 = { f2: ([for s.4 in 0..=33 => (B 0 ('.' '.'^2) '.')]) };
        M3 { f2[0]: t.1, f1[0]: s.2 }, {K0}: {e.4 s.3 @ Ty0 | 2 | 1}, if <Count 2 [0..=<Min e.4>] e.4> - -(s.3) < s.2 - s.3 = <H0 ([s.3 <= s.2] true^1)>;
        M1 (state.f0[1] true e.1) (e.2 e.3) state.f2 = (false false e.1) (e.2 e.3) ((F [0 + <Abs [<Len e.2> - <Len e.2>]> % 3]) D^33);
        M2 e.1, if (K0[0] * 1) == <Len > + <Len K0> = [e.1[0]] ([e.1[1][1]] 2^1) (D state.f2[15]^33);
        e._ = Imposs;
        e._ = Imposs;
    }
    Admiss {
        { f0[0]: t.1, f2: (e.2 s.3) } = Imposs;
        e.state = e.state;
        e._ = Imposs;
    }
    H0([bool; 2]) -> State {
        (s.1 e.2) = state.f0 ([0 + <Abs [<Count s.1 e.2>]> % 3] [0 + <Abs [<Len e.2>]> % 3]^1) state.f2;
        (s.1 e.2) = ([state.f1[1] != state.f1[0]] s.1^1) ([K0[0]] [K0[0]]^1) ((B [0 + <Abs [state.f1[0]]> % 3] ('.' '.'^2) '.') (B state.f2[17][1] ('.' '.'^2) '.')^33);
        (e.1) = state.f0 ([for s.2 in 0..=1 => 1]) (state.f2[21] state.f2[14]^33);
        t.1 = { f1: (state.f1[1] "" [K0[0]]^1), f2: state.f2 };
        (s._ e.1) = { .. };
    }
    H1(int, bool) -> ({Ty2; 2..=3}, [Ty1; 3]) {
        s.1 s.2 = ({'.' '.'^2} ([for s.3 in 0..=2 => [-1 + <Abs [s.3]> % 30]]));
        e._ = Imposs;
    }
}
pub mod table_99 {
    type Ty0 = 0..=4;
    type Ty1 = C | E;
    type Ty2 = [[Ty0; ..=LEN]; 1];
    const TWO = 2;
    const LEN = 3;
    state { f0: [Ty2; ..=LEN], f1: {Ty2} }
    moves { M0, M1(Ty0), M2(Ty0) }
    start (((4 0)) ((4 2)) ((0 2))) {((1)) ((4)) ((0 2 0))};
    const K0 = (((2)));
    const K1 = {};
        goal (e.1 t.2 t.3 e.1 t.3^[(<Len e.1>) % 3]) {e.4};
    Try {
        M0 ((t.1) e.2 e.3) {e.5 (e.4)} = ((t.1)) <Remove state.f1 (t.1)^TWO>;
        M1(s.1) { .. } = { f0[<Abs s.1> % 3]: (([0 + <Abs [1]> % 5]) [K0[s.1][0]]^0) };
        M2(s.1 e.2) e.3 { f0[0][s.1]: t.4, f1: {e.5 ..state.f1}, f0[s.1][0]: t.6, f0[0][s.1][0]: s.7 } e.8 = { f0[0][0]: <H0 <H2 (..state.f0) {e.5 ..state.f1 (t.4 t.6^0)} (state.f0[s.1] (t.6^<Min s.7> t.6))> true>, f0[s.7][0][(s.7) % 3]: s.7, f1: <Insert K1 [for s.9 in t.4, s.11 in K0[0][0], if s.1 in Ty0 => (t.4 t.6^0)]> };
        e._ = Imposs;
        e._ = Imposs;
    }
    H0(Ty0, bool) -> [Ty0] {
        0 true, {state.f0[0][0]}: {e.1}, if (state.f0[0][0][0] != 2) && (<Len e.1> > <Len e.1>) = (<H2 K0 K1 ((state.f0[2][0] (..state.f0[0][0])^0)^1 ..state.f0)>);
        s.1 true, if s.1 != s.1 = (<Reverse <H2 (..state.f0 state.f0[0]^TWO) K1 (([K0[s.1][0]] state.f0[0][0]^0) ..state.f0)>>);
        e._ = Imposs;
    }
    H1(int, State) -> Ty0, [Ty2; ..=LEN] {
        s.1 (e._ (e._ (s.2 s.3)) e.4 e._) {e.6 (e.5)}, {e.5 <H0 <H2 K0 {(<Reverse e.5>)} K0> [s.2 > s.3]>}: {(s.7 e._ s.8 s.9 e.10) e.11} = <H1 s.1 K0 {e.6}>;
        s.1 t.2 t.3 = <H2 t.2 <Remove t.3 [for K0^[(s.1) % 3] <Reverse s.1>: e.4 t.2 e.5, t.3: {t.6 e.7^1}, if s.1 != 0 => t.6]> t.2> t.2;
        e._ = Imposs;
    }
    H2([Ty2; ..=LEN], {Ty2}, [Ty2; ..=LEN]) -> Ty0 {
        t.1 t.2 t.3 = [K0[0][0][0]];
        e._ = Imposs;
    }
}
pub mod table_48 {
    type Ty0 = 0..=2;
    type Ty5 = (Ty4, Ty1, Ty3);
    type Ty2 = F;
    type Ty3 = C | B | F;
    type Ty4 = (-9223372036854775807 - 1)..=-9223372036854775807 | 9223372036854775806..=9223372036854775807;
    type Ty1 = F | E | B | A;
    const TWO = 2;
    const LEN = 3;
    state { f0: ((bool, bool, Ty1), [Ty1; ..=34]), f1: ((bool, bool, Ty1), [Ty1; ..=34]), f2: Ty4 }
    moves { M0, M1, M2(Ty0), M3 }
    start ((true false F) (A A E E)) ((true true E) (E)) [-9223372036854775807];
    const K0 = (true true F);
    Estimate {
        { f2: s.1 }, if (state.f0[0][1]) && ([<Len s.1> != s.1] in K0) = Imposs;
        t.1 t.2 s.3, <H1 ({(s.3 F B)^[s.3]} {([(-9223372036854775807 - 1) + <Abs [s.3]> % 2] F B)}^4)>: e.4 = <Abs [s.3]>;
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        M0 { f0[0][0]: false }, {[for s.2 in state.f1[1], <H0 { f0: ((true [K0[0]] s.2) (s.2^0)), f1[1][17]: s.2 } ((state.f0[0][1] state.f0[0][0] s.2) state.f0[1])>: ((s.3 s.4 @ true | false s.5) (s.2 e.6 e.6 e.7^TWO)) => state.f2]}: {s.8 @ 9223372036854775807 e.9 s._} = { f0[0]: state.f1[0] };
        M2(s.1 @ 0) { f0[0]: (s.2 @ true t._ F) } = { f1[1]: (B), f0[0][0]: [!(s.1 != s.1)] };
        M3 { f0[1][16]: s.1, f1[0][0]: s.2, f2: s.3, f0[1][<Abs s.3> % 34]: s.4 }, s.3^s.3: e.5 s.6 e._ s.7 = { f1: state.f1, f0[1][s.6]: s.4 };
        M0 t.1 (e.2^1 e.3 (e.4)) e.5^1 = { f2: 9223372036854775807 };
        M1 { f1[0][1]: s.1 } = { f1[0]: (s.1 true E), f0[1][0]: state.f0[1][0] };
        e._ = Imposs;
        e._ = Imposs;
    }
    H0(State, ((bool, bool, Ty1), [Ty1; ..=34])) -> ((bool, bool, Ty1), [Ty1; ..=34]) {
        (([1 > 2] false E) (e.1 t.2 e.3^<Len e.1>)) e.4 t.5 ((s.6 @ true s.7 F) t.8) = e.4;
        t.1 t.2 s.3 t.4 = Imposs;
        e._ = Imposs;
    }
    H1([{Ty5; 0..=1}; 5], Ty4*) -> (F, Ty3) | B | D {
        t.1 e.2 s.3, [<Len t.1^s.3>]: s.4 @ [-1] | 3, [(s.3 + s.4 + (s.3 - s.4))]: s.5, (([all(for s.7 in Ty0 => s.7 != s.7)] [<Count s.5 [s.5..=s.3]> < s.4] E) (E E^TWO)): t.8 = Imposs;
        (e.1 e.2 e.3 {(s.4 s.5 e.6^[(s.4) % 3] s.7) e.8}) s.9 e.10, {e.10 s.4}: {e.12 s.11 @ [(-9223372036854775807 - 1)]} = Imposs;
        (e.1) e.2 [-9223372036854775807], [<Len e.1>]: s.3, if <Max s.3^s.3> < s.3 = Imposs;
        t.1 e.2 = (F B);
        e._ = Imposs;
    }
}
pub mod table_323 {
    type Ty1 = A | B;
    type Ty0 = 0..=4;
    type Ty5 = (E, Ty1, Ty0) | (F, Ty4, Ty4) | (A, Ty4);
    type Ty2 = (-9223372036854775807 - 1)..=-2 | 0..=9223372036854775807;
    type Ty4 = A | C | B | (D, bool);
    type Ty6 = (F, bool, Ty0, Ty4) | (A, Ty0, {bool}, {bool; 0..=3}) | D | (B, Ty0);
    type Ty3 = 'é' | 'd'..='f' | 'Ā'..='Ő';
    const TWO = 2;
    const LEN = 2;
    state { f0: (Ty6, {Ty1}, bool), f1: -1048576..=1048576 }
    moves { M0, M1(Ty0) }
    start { f1: [-1048575], f0: ((F true 1 C) {A} true) };
    Cost {
        s.1 (D e.2 {e.3} s.4) [(<Len s.1> + <Len s.1>)], [state.f1]: s.5, if <Len [for s.7 in e.3 => (s.7 state.f0[1] s.4)]> - (<Len s.1> / s.5) >= <Count A e.3>, <H1 {(B 2)^s.5}>: C = <Abs [s.5]>;
        M1([0 + <Abs [3]> % 5]) t.1 s.2 = Imposs;
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        M1(s.1) { f0[2]: s.2, f1: s._ }, {s.1}: {s.3 e.4 <Reverse s.3^s.3>} = { f0: state.f0, f1: s.3 };
        M0 t.1 s.2 = (D {..[t.1[1]] B^s.2} true) [(<Max s.2^[(s.2) % 3]> * s.2)];
        e._ = Imposs;
        e._ = Imposs;
    }
    H0(-1048576..=1048576*) -> {-1048576..=1048576}, -1048576..=1048576* {
        [for s.1 in state.f0[1] => state.f1] e.2 e.3 s.4 = Imposs;
        e.1 = {[<Len e.1>] [for s.2 in state.f0[1], <H2 [<Len e.1> == <Len e.1>]>: (s.3 @ D {e.4} state.f0[2]) s.5 => 2]} [<Len e.1>];
        e._ = Imposs;
    }
    H1({Ty6}) -> Ty4 {
        e._ {(A s.1 t.2 t.3) e.4}, if state.f0[2] = C;
        e.1, <H2 true>: { .. } = C;
    }
    H2(bool) -> State {
        s.1 = (state.f0[0] <Insert state.f0[1] B B> s.1) state.f1;
        s.1, [3]: s.2 = (state.f0[0] <Insert state.f0[1] A> s.1) [s.2];
        s.1, {s.1 s.1^3 ..state.f0}: {e.4 true s.2 s.3} = (D {[for s.6 in state.f0[1], if s.1 in bool => B] B} s.2) [-1048576];
    }
}
pub mod table_52 {
    type Ty0 = 0..=1;
    type Ty4 = [Ty3; 5..=8];
    type Ty1 = -3..=3;
    type Ty2 = E | B | A | D;
    type Ty3 = (bool, Ty2);
    const TWO = 2;
    const LEN = 2;
    state { f0: [Ty0; 1..=LEN], f1: bool, f2: bool }
    moves { M0(bool, Ty0), M1, M2(bool, bool), M3 }
    start (1) true true;
    const K0 = 1;
        goal t.1 s._ s.2, if <H1 {((s.2 A)^[(3) % 3])^<Count true s.2>}>;
    Cost {
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        M1 { f1: s.1 } = { f1: s.1, f0: (state.f0[0] K0^1) };
        M2(s.1 @ false | true true) (t.2) s.3 true = state.f0 <H0 (s.3^<Abs K0> false^[t.2])> s.3;
        M3 (e.1 t.2 e.3 e.4) s.5 s.6, if any(for s.8 in state.f0, s.10 in bool => all(for s.11 in bool => s.6)), if (t.2 >= t.2) || (-(K0) <= t.2) = <H2 <H1 {((s.5 D) (false B)^4) ((s.5 B) (s.6 B)^7)^t.2}>>;
        M0 t.1 { f1: true }, {(<H0 ([for s.2 in state.f0 => [t.1[0]] true^TWO] <H0 ([1 > K0]^2 [t.1 != t.1]^2)> [for s.4 in state.f0, if s.4 != s.4, if K0 != s.4 => true^1 [s.4 == s.4]^1 [t.1 == t.1]^s.4])> K0)}: {(true s.5) e.6}, (): (s.7 e.8 e.9 e.10^2), [t.1[1]]: e.11^0 = { .. };
        s.1 { f2: t._, f0[1]: s.2 }, ..state.f0: e.3 = (s.2 s.2^1) state.f2 <H0 (<H0 (state.f2^s.2)>)>;
        M2(s._ s.1) { f0[0]: 0, f2: s.2 }, if (state.f0[0] in Ty0) && (s.2 != s.2) = { f0: state.f0 };
        e._ = Imposs;
        e._ = Imposs;
    }
    H0([bool]) -> bool {
        (e.1 s.2 s.3 e.4^1), true [for s.6 in e.4 => [0 + <Abs [2]> % 2]]: s.7 e.8, <H2 s.7>: { f0[0]: t.9, f0[t.9]: t.9, .. } = s.7;
        t.1 = [t.1[8]];
        e._ = Imposs;
    }
    H1({Ty4; 0..=3}) -> bool {
        {(e.1 e._) e.2} = true;
        t.1 = [state.f1 == false];
        e._ = Imposs;
    }
    H2(bool) -> State {
        e.1 = Imposs;
        [3 != 2] = { f2: state.f1, f0: ([for s.1 in 0..=0 => state.f0[0]]), f1: [2 < 1] };
        s.1, [<Count true [for s.3 in state.f0, s.1: s.4 => s.4^[(s.3) % 3] s.4^TWO]>]: s._, [for (s.1 s.5) in Ty3 => s.1] s.1^[(<Count s.1 [for s.7 in state.f0, s.8 in state.f0, if s.8 in state.f0 => s.1]>) % 3]:  = ([0 + <Abs [3]> % 2] 1^1) s.1 s.1;
    }
}
pub mod table_219 {
    type Ty4 = {Ty3};
    type Ty2 = [[Ty0; ..=1]; 2];
    type Ty1 = (-9223372036854775807 - 1)..=9223372036854775807;
    type Ty0 = 0..=4;
    type Ty3 = {Ty0};
    const TWO = 2;
    const LEN = 3;
    state { f0: {Ty4; 0..=LEN}, f1: D | (B, Ty0, bool) | (C, Ty0) }
    moves { M0(Ty0, bool), M1(Ty0), M2(bool, Ty0) }
    start {{{0 2 3}} {{} {0 4}} {{} {4} {0 2 3 4}}} (B 0 true);
    Try {
        M0(s.1 false) t.2 e.3, if any(for [(s.1 / s.1)]: s.4 => !({{[0 + <Abs [<Count {{} {0 4} {1 4}}>]> % 5]^[s.1]}^s.1 {s.1^[(s.4) % 3]}^s.1} == {<Insert {[s.1..=s.1]} s.1>^<Len s.4> {s.1}^s.4})), if state.f1[1] in Ty0 = { f0: <Remove t.2 {{s.1 s.1^<Count {}>} {[0..=s.1] s.1^1}^s.1}>, f1: e.3 };
        M2(s.1 1) {e.2} (C s.3 @ 0), if s.3 == s.3, <Try M0(s.3 s.1) { f1: (C s.3) }>: { f1: t.4 } = {e.2} t.4;
        e._ = Imposs;
        e._ = Imposs;
    }
}
pub mod table_18 {
    type Ty0 = 0..=3;
    type Ty1 = 1..=9;
    type Ty2 = D | F | C | A | B;
    type Ty4 = (Ty0, Ty3, Ty3);
    type Ty3 = '🦀' | 'b'..='c';
    const TWO = 2;
    const LEN = 4;
    state { f0: {Ty4; 0..=44}, f1: {Ty4; 0..=44}, f2: -1048576..=1048576 }
    moves { M0(Ty0) }
    start {} {} 2;
        goal e._^3;
    Try {
        M0(s.1) { f2: s.2 }, {[for s.4 in {}, if all(for s.5 in {s.2^2 s.4}, s.7 in Ty1, if <Reverse (s.1 'b' 'c')> in state.f1 => <Reverse (s.1 'b' '🦀')> in state.f0), (s.8 '🦀' s.9 e.10) in state.f0 => s.9] 'b'^s.2}: {e.11}, <H0 s.2 s.2>: s.12 1 [-1048575] = { f1: {..state.f1 (s.2 'b' 'b')^<Count true s.12>}, f0: {(s.1 'c' '🦀') (s.1 'b' '🦀')} };
        M0(s.1 e.2) { f1: {e.3}, f0: {e.4} } e.5, (s.1 '🦀' 'c'): t.6, if t.6 != t.6, s.1: s.7 = { f2: [s.1] };
        M0 | M0(s.1) { f0: t.2, f1: {e.3} }, {e.3}: {e.4} = { f0: t.2 };
    }
    H0(-1048576..=1048576, -1048576..=1048576*) -> bool, -1048576..=1048576* {
        773724 s._ e.1 = false e.1 state.f2;
        s.1 e.3 s.2 = [(<Sum e.3> <= s.1) != (3 != s.2)];
        [-921670] | 748716 | 2 s.1 e.2 s.3 = [<Reverse ([0 + <Abs [s.3]> % 4] 'b' '🦀')> in state.f0] "" [for (s.4 s.5 s.5 @ Ty3 | 'c') in state.f1 => s.3] e.2 s.1;
        s.1 e.2 = [[1] in 1..=(s.1) % 9];
        e._ = Imposs;
    }
    H1({Ty4; 0..=44}, [int]) -> {Ty4; 0..=44}, int {
        {} t.1 = <Insert state.f1 (0 'b' 'c')> [3];
        {t.1 (s.2 s.3 '🦀') e.4} ([for (0 s.3 e.5) in state.f1 => [s.2]^[s.2]] e.6 s.7 @ 1 | Ty0) = <Insert state.f1 t.1> s.7;
        t.1 t.2 = <Insert t.1 [for s.4 in t.2, (t.5 s.6 @ 'c' '🦀') in t.1, (s.6 s.6^[(t.5) % 3]): (e._ s.7 s.8 [for s.9 in t.2, if s.9 > s.4 => s.6]) => (t.5 s.6 '🦀')] ([0 + <Abs [(2 - 1)]> % 4] '🦀' 'b')^1> [(t.2[0] + 2)];
        e._ = Imposs;
    }
}
pub mod table_324 {
    type Ty4 = E | A | D;
    type Ty3 = 0..=7;
    type Ty0 = 0..=1;
    type Ty2 = D | F | C | A | E;
    type Ty1 = 'd'..='f' | '.';
    const TWO = 2;
    const LEN = 4;
    state { f0: [Ty0; LEN], f1: [Ty0; LEN], f2: -1048576..=1048576 }
    moves { M0(Ty0), M1 }
    start (1 1 1 1) (0 1 1 1) 0;
        goal t.1 (e.2) state.f2, <H0 [0 + <Abs [<Len e.2>]> % 2] { f0[0]: [0 + <Abs [4]> % 2] }>: (s.3 e.4 e.5 e.6^s.3 s.7) [-1048576], if [t.1[s.7]] in t.1, {e.6 e.2 s.7^[(s.3) % 3]}: {s.8 t.9 s.10 e.11};
    Try {
        M1 t.1 e.2 = t.1 t.1 [<Len e.2>];
        M0(s.1 @ Ty0) e.2, <H0 s.1 ([for s.3 in 0..=3 => s.1]) ([for s.4 in 0..=3 => s.1]) [s.1 % s.1]>: (e._ e.5 t.6 e.5 1 [-1048575]) e._ e.7 = (t.6 s.1^3) (s.1 1^3) t.6;
        e._ = Imposs;
        e._ = Imposs;
    }
    H0(Ty0, State) -> [-1048576..=1048576], -1048576..=1048576 {
        s.1 t.2 (e.3 e.4) s.5, if s.5 > 0 && s.5 < 9, if s.5 != s.5 = (s.5) s.5;
        s.1 { f0[0]: s.2, .. } e.3 = (state.f2^TWO) [s.1];
        s.1 @ 0 (s.2 e.3 e._ e.4) t.5 s.6, if s.6 > 0 && s.6 < 9, <H0 s.1 t.5 state.f1 "" [s.6 - 1]>: e.7^0 (e.8 e.9 e.10 t.11) s.12, [0 + <Abs [s.2]> % 2]: s.2 @ 0 = <H0 s.1 t.5 t.5 [s.6 - 1]>;
    }
}
pub mod table_49 {
    type Ty0 = 0..=3;
    type Ty3 = E | F | D | (B, Ty2) | C;
    type Ty4 = (Ty3, Ty1, bool);
    type Ty2 = A | C | D | F;
    type Ty1 = -1..=0 | 5 | 9..=10;
    const TWO = 2;
    const LEN = 2;
    state { f0: Ty4, f1: [Ty3; 17], f2: [Ty3; 17] }
    moves { M0 }
    start (C 10 false) ((B F) C (B F) C F F C D C E F E C C D C C) (C F F D D C E D F F C (B A) F E (B C) D F);
    Cost {
        M0 { f1: t.1 } = Imposs;
    }
    Try {
        M0 state.f0 (t.1 e.2) (e.3), t.1 (t.1 1)^3: e.4 t.5 e.6 = state.f0 (<Reverse e.2> t.1) (t.1 e.2);
        M0 t.1 (e.2) t.3 = t.1 t.3 t.3;
        M0 (e.1 D s.2 @ 0 | [-1] e.3^1) ((B s.4) e._) t.5 e.6, if !(s.2 < <Count s.2 s.2>) = state.f0 t.5 t.5;
        M0 (t.1 e.2) e.3 t.4 = { f0: state.f0, f2[6]: (B F), f2[16]: t.1 };
    }
}
pub mod table_260 {
    type Ty2 = {Ty1; 0..=LEN};
    type Ty1 = 'a' | '🦀' | '.' | 'Ā'..='Ő';
    type Ty3 = C | A | (D, Ty1) | (F, {Ty1; 1..=2});
    type Ty4 = E | B | D | (C, Ty0);
    type Ty0 = 0..=5;
    const TWO = 2;
    const LEN = 3;
    state { f0: Ty1, f1: A | (C, Ty2, [bool; ..=2]) | (F, bool, (Ty4, Ty0)) | (D, Ty1, Ty4, Ty1) | (E, bool), f2: [{Ty4}; ..=5] }
    moves { M0, M1, M2 }
    start '🦀' A ({} {B D E} {B D (C 2) (C 4)});
    const K0 = {} {D} {B};
    const K1 = '.' '.' '🦀';
        goal t.1 (e.2^2) ({e.4 t.3} e.5 {E e.7 s.6}), if {E s.6} == state.f2[0], if t.3 in Ty4;
    Try {
        s._ { f1: t.1, f0: s.2 } = { f2[0]: state.f2[0], f2[1]: {[for t.3 in {E} => t.3]} };
        M2 e.1, if ((<Len e.1> == <Len K1>) || (D in state.f2[0])) || ((<Reverse (C [<Len e.1>])> in state.f2[0]) && (<Len e.1> > <Len K1>)) = e.1;
        M1 s.1 t.2 t.3 = Imposs;
    }
    H0(int, Ty1) -> Ty1 {
        s.1 s.2 e.3 = 'a';
    }
    H1([int], bool*) -> State {
        e._ = Imposs;
    }
}
pub mod table_37 {
    type Ty0 = 0..=4;
    type Ty1 = '.';
    type Ty3 = B | E | D | C;
    type Ty2 = D;
    type Ty4 = -1 | 1..=2;
    const TWO = 2;
    const LEN = 4;
    state { f0: {Ty3} }
    moves { M0, M1(Ty3), M2(Ty3), M3 }
    start {B D E};
    Cost {
        M0 t.1 = <Abs [2 * 2]>;
        M1(s.1) {e.3 s.2}, s.2: C, <Remove <Insert {e.3 s.1} s.1> e.3>: {t.4 e.5} = Imposs;
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        s.1 t.2 = t.2;
        M1(s.1) {e.2}, if [<Len e.2>] in 1..=(<Len e.2>) % 9 = {e.2};
        M2 t.1 t.2 = { f0: state.f0 };
        M3 {s.1 @ E s.2 e.4 s.3}, <Insert state.f0 s.2>: t.5 = { f0: t.5 };
        e._ = Imposs;
        e._ = Imposs;
    }
}
pub mod table_75 {
    type Ty3 = -1..=137438953472;
    type Ty0 = 0..=7;
    type Ty4 = -2..=9223372036854775807;
    type Ty2 = 'b'..='c';
    type Ty5 = (A, Ty2) | (D, bool);
    type Ty1 = B | D | A;
    type Ty6 = (E, Ty5) | A | D | (F, Ty5) | (B, [Ty0; ..=2]);
    const TWO = 2;
    const LEN = 3;
    state { f0: Ty0, f1: [{Ty6}; ..=LEN], f2: ([Ty2; LEN], bool, {Ty2}), f3: (Ty6, bool, Ty6), f4: -1048576..=1048576 }
    moves { M0, M1(Ty0, Ty1) }
    start 4 ({A}) (('b' 'c' 'b') true {'c'}) ((B ()) false D) 0;
    Estimate {
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        M0 | M0 s._ e.1 (('c' state.f2[0][0]^2) s.2 {state.f2[0][1] 'c'}) t.3 "" [-1048576] = state.f0 e.1 (state.f2[0] s.2 <Remove state.f2[2] 'c'>) t.3 "" [-1048576];
        M1(2 B) t.1 t.2 e.3 (t.4 s.5 s.6 @ Ty1 | A) e.7^1, <H0 s.6>: ((e.8 e.9) s.10 @ true | false [e.3[0][2]] e.11) = t.1 t.2 <H0 t.4> (t.4 s.10 t.4) [(t.1 - (e.7 + e.7[0]))];
        M0 { f2[1]: s.1 } = [0 + <Abs [1]> % 8] ({..state.f1[0]} <Insert state.f1[2] "" [for s.1 s.1: e.2 s.1 e.3, if <Len e.2> >= <Len e.3> => (B ())^2] state.f3[0]^0 ..state.f1[1]>) <H0 A> state.f3 "" [(3 - 2 - state.f0)];
        M0 { f3: (t.1 s.2 t.3 e.4), f1[(<Len e.4>) % 3]: {t.5 e.6}, f2[2]: {s.7} }, {[for e.4 s.2: e.8 t.9 e.10 => s.2] s.2 s.2^2}: {s.2 e.11}, if (<Len e.4> < <Len e.11>) == (s.2 in {e.11}) = { f3: state.f3, f2[0]: (s.7 s.7^2) };
        e._ = Imposs;
        e._ = Imposs;
    }
    H0(Ty6) -> ([Ty2; LEN], bool, {Ty2}) {
        (F t.1), <Try M1([0 + <Abs [<Count t.1 t.1>]> % 8] A) [0 + <Abs [(state.f4 % <Len t.1>)]> % 8] state.f1 state.f2 (A [state.f4 == <Count t.1 t.1>] state.f3[0]) [3]>: s.2 (e.3) (e.4 (e.5) s.6 e.7 e.8) ((F (D true e.9)) s.10 t.11 e.12) s.13 = ((e.5) s.10 {..[e.7[0]] 'b'});
        D, if any(for t.2 in state.f1[0] => state.f2[1]), (state.f3[2] "" [all(for t.3 in state.f1[1], t.5 in state.f1[1] => state.f4 == state.f4)] state.f3[0]): (t.6 s.7 e.8) = (state.f2[0] s.7 state.f2[2]);
        t.1 = state.f2;
        e._ = Imposs;
    }
}
pub mod table_238 {
    type Ty3 = {Ty2; 0..=13};
    type Ty2 = 3..=10;
    type Ty0 = 0..=4;
    type Ty1 = B | D | C;
    const TWO = 2;
    const LEN = 3;
    state { f0: {Ty3; 0..=5} }
    moves { M0(Ty0, Ty2), M1 }
    start { f0: {} };
        goal {{s.1 e.3 s.2} e.4}, if (3 % <Sum e.3>) <= <Estimate  {}>;
    Estimate {
        { f0: {{e.2 s.1} e.3} } = <Abs [5]>;
        {e.3 {e.1} t.2} = [-1];
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        s.1(s.2 s.3) {e.5 {s.4 e._}} = state.f0;
        M1 { f0: {{e.2 s.1}} } = <H2 {e.2 s.1}>;
        s.1(e.2) t.3 = <H1 <H1 t.3 [e.2[0]] <Insert t.3 ..t.3 ..t.3 {[3 + <Abs [e.2[1]]> % 8]^0 4^3}>^[e.2[0]]> [(e.2[1] + e.2[0])] <H1 t.3 0 t.3^<Sum >>>;
        M1 | M1 {e.1} = <H1 <Remove <H2 {[<Len e.1>..=<Len e.1>]}> {[3 + <Abs [<Len e.1>]> % 8]}> [<Len e.1>]>;
        M0(s.1 s.2) {{s.3 s.4 e.5}} = state.f0;
    }
    H0(State, Ty2) -> Ty2 {
        e.1 e.2 s.3, if s.3 > 0 && s.3 < 9, {<H1 <Remove <H2 {s.3^<Min s.3> [3..=s.3]}> {[s.3..=s.3]}> <H0 e.1 [s.3 - 1]> <H2 {s.3 s.3^s.3}>> <H2 {<H0 <Remove e.1 {[<Count s.3 s.3>..=s.3] s.3} ..<Insert <Remove [e.1[0]] {s.3}>> {s.3^s.3}> [s.3 - 1]>}>}: {e.14 {{s.4 s.5 e.7 s.6} e.13 [for {s.6 s.4 e.7 s.5}: {e.8 <H0 { f0: <Insert {{s.4 s.5 e.7 s.3 s.3}} {e.7 s.3 [3 + <Abs [s.4]> % 8] s.4 s.6}> } [s.3 - 1]> 6}, {s.9 e.12 s.10 s.11 @ 3} in e.1[0] => {s.4 [3 + <Abs [s.10]> % 8] e.7 s.11}]}}, if all(for s.16 in e.7 => s.16 != s.16), {e.7 e.7}: {} = s.4;
        { f0: {e.2^2 {e.1} {e.1}} } s._, if all(for {e.4 s.3} in state.f0 => any(for {s.5 s.6 e._} in state.f0, if s.6 > s.6 => s.6 < s.5)), {e.1 [3 + <Abs [<Count 4 e.1>]> % 8]^3 [3 + <Abs [<Len e.1>]> % 8]}: {e.7} = 3;
        {e.2 t.1} s.3, if s.3 > 0 && s.3 < 9 = <H0 { f0: {e.2 t.1} } [s.3 - 1]>;
        t.1 s.2 = s.2;
        e._ = Imposs;
    }
    H1(State, int, {Ty3; 0..=5}*) -> State {
        { f0: {e.1} } s.2 {e.7 {e.6 s.3 s.4 s.5}} e.8 {{e.9} e.10} = { f0: <Insert <Insert <H2 <Remove {e.9} s.4^3>> {e.9}> {s.3 s.4 e.6 s.5}> };
        {e._ t.1} s.2 e.3 {t.4 e.5} = state.f0;
        {e.5 {s.1 s.2 e.4 s.3}} s.6 t.7 e.8 = t.7;
        { f0: {e.2 t.1}, .. } t._ e.3 t.4 = t.4;
        {e.1} s.2 @ 0 e.3 t.4 = t.4;
        t.1 s.2 e.3 = <Remove <Insert <Insert t.1 {[3 + <Abs [s.2]> % 8]}^s.2 <Remove {[3 + <Abs [s.2]> % 8]} 4>> {3} {[3..=s.2]}> {[s.2..=s.2]}>;
        e._ = Imposs;
    }
    H2(Ty3) -> State {
        {s.1 e.3 s.2} = <Insert state.f0 {s.1 e.3 s.2 s.2}>;
        t.1 = <Insert state.f0 <Remove t.1 [3 + <Abs [3]> % 8] [for s.3 in 0..=(3) % 9 => 3^3 [3 + <Abs [s.3]> % 8]]>>;
        e._ = Imposs;
    }
}
pub mod table_84 {
    type Ty5 = {(Ty0, Ty0); 0..=5};
    type Ty1 = C | D | A;
    type Ty2 = A | E | F | B | D;
    type Ty4 = B | A | E;
    type Ty0 = 0..=6;
    type Ty3 = '.';
    const TWO = 2;
    const LEN = 4;
    state { f0: Ty5, f1: Ty5, f2: Ty5 }
    moves { M0(Ty0), M1(Ty0, Ty0), M2(Ty0, Ty0), M3 }
    start {(0 3)} {(1 5) (2 6)} {(0 4) (2 0)};
    const K0 = (2 1) (1 0) (0 0);
    Cost {
        M1(s._ s.1) {(e.2^[(s.1) % 3] 0) e.3} {t.4 e.5} {(s.6 s.7) e.8^<Abs s.7>} = [s.7];
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        M0(s.1) {e.3 t.2} t.4 {}, if '.' in Ty3 = {t.2 e.3 t.2} <Remove t.4 ([0 + <Abs [<Len e.3>]> % 7] [0 + <Abs [<Abs s.1>]> % 7])> <Remove t.4 e.3>;
        M2(s.1 s.2) { f1: {e.3}, f0: {(2 s.4 e.5) e.6} }, <H1 [0 + <Abs [<Max [0 + <Abs [s.4]> % 7]^s.2>]> % 7]>: ((s.1 s.1)^<Sum s.4> e.7) e.8 = { .. };
        M0(t.1) { .. }, <H1 t.1 [0 + <Abs [t.1]> % 7]^t.1>: e.2 t.3 = <Try M2(t.1 t.1) <H0 {{([0 + <Abs [t.1]> % 7] t.1)}} ([-1] [0..=t.1])> {..state.f2 "" [t.3[(t.1) % 12]]} <H0 {{K0 (t.1 t.1)^<Count t.1 t.1>}} ()>>;
        e._ = Imposs;
        e._ = Imposs;
    }
    H0({Ty5; 0..=LEN}, [int]) -> Ty5 {
        {e.1} (e._), if <Len e.1> > (<Len e.1> * <Len e.1>) = <Insert state.f0 (1 [<Len e.1>])>;
        {e.2 t.1} (s.3), s.3 (t.1 1)^s.3: e.4 t.5 e.6, <Insert t.1 ([0 + <Abs [s.3 + s.3]> % 7] [0 + <Abs [s.3]> % 7])>: {e.8 t.7} = <Insert t.5 t.7>;
        t.1 t.2 = {[for (e.3 [0 + <Abs [t.2[7]]> % 7] 2 | 5) in state.f1, if <Len e.3> > <Len e.3> => (0 [<Len e.3>])] ([0 + <Abs [<Count 0>]> % 7] 1)^1};
        e._ = Imposs;
    }
    H1(Ty0*) -> [(Ty0, Ty0)] {
        e.2 s.1, if [(s.1 + s.1)] in 0..=(s.1) % 9 = <H1 e.2>;
        e._ = Imposs;
    }
}
pub mod table_103 {
    type Ty5 = {Ty4};
    type Ty3 = 1..=9;
    type Ty0 = 0..=5;
    type Ty2 = 'b'..='c' | 'é' | '.';
    type Ty4 = (C, Ty3) | E | A | (D, Ty0, Ty2) | (F, Ty0, Ty3);
    type Ty1 = (-9223372036854775807 - 1)..=9223372036854775807;
    const TWO = 2;
    const LEN = 4;
    state { f0: [Ty4; ..=2], f1: [Ty1; ..=LEN], f2: {Ty1; 0..=7} }
    moves { M0, M1(Ty0), M2(Ty0), M3(Ty0) }
    start ((C 1)) (0 1 0) {[-9223372036854775807] 9223372036854775807};
    Estimate {
        { .. }, if any(for s.4 in {[for t.2 in state.f0 => [<Count t.2 t.2>]] "" [-(3)]} => all(for s.5 in state.f1 => 1 > <Min s.4>)), [1]: 2, if state.f1[0] + <Len [<Len >]> != (2 + 3) = <Abs [-(<Max [for state.f1: t.6 => [3]]>)]>;
        e._ = 3;
        e._ = Imposs;
    }
    Cost {
        M0 { f1[0]: 0 | Ty3 }, if 3 - 3 <= <Min [for s.1 in state.f1 => s.1 [s.1] s.1^3]> = state.f1[0];
        M1(1) { f2: t.1, f1: (3 e.2) }, <Try M2([state.f1[0]]) { .. }>: { f0[0]: s.3 @ E | A, f1[3]: s._, f2: {s.4 e.5} } = <Abs [(s.4 + <Len e.2> % -(s.4))]>;
        e._ = 3;
        e._ = Imposs;
    }
    Try {
        M0 (e.1 e.2) (s.3) t.4, if all(for s.6 in <Remove t.4 s.3>, (F 4 s.3) in state.f0 => 1 + <Len > >= s.6) = state.f0 (s.3 s.3) {};
        s.1(s.2) (E e._) (s.3 @ 2 | 0 | 1 1 s.4 e.5) {s.6 e.8 s.7}, {e.8 e.5 s.3} state.f2: {[-1] e.9} {[-1] e.10}, <Try M2(s.2) { f1: (s.6 e.5 s.3), f2: <Insert state.f2 s.6> }>: { f0: ((e.11^[s.4] e.5 s.4) e.12), f1: t.13 } = { f1: t.13 };
        M2(s.1 @ Ty3 | 0) t.2 (s.3 s.4 e.5 e.6 e.7^<Count (F 0 9) ..t.2> s.8) t.9 = t.2 (s.3 e.5 s.4 e.6 s.8 <Reverse e.7>) <Insert t.9 s.8 s.4>;
        M3(e.1^0 e.2 e.3) { f1[e.3]: s.4, f0: t.5, f2: t.6, f1[(3) % 4]: s.7 }, if all(for s.9 in state.f1, [(<Sum s.4> - 4)]: s.10 @ 0, s.11 in t.6 => (e.3 * e.3) <= <Count 2 s.10>) = { .. };
        M0 ([for t.2 in state.f0 => t.2^TWO t.2] e.3) state.f1 {e.5 s.4} = { f2: {e.5}, f0[s.4]: (F [0 + <Abs [(s.4 + s.4)]> % 6] [1 + <Abs [s.4]> % 9]) };
        M1(t.1) () (e.2^<Max ..state.f1 "" [t.1]^t.1> s.3) {e._}, if any(for s.4 in state.f2, if s.3 <= t.1, {}: {e.5 s.3 @ 2 | 0}), if all(for s.6 @ 2 | Ty1 in {}, if t.1 < s.3 => s.6 != 1) = () (e.2 s.3 s.3) <Remove <Insert state.f2 s.3 s.3> s.3>;
        M2 t.1 t.2 t.3 {t.4 e.5} = (A) (t.4) {t.4 e.5 t.4};
        e._ = Imposs;
        e._ = Imposs;
    }
}
}

pub const SURFACES: &[fn(&solver_compiler::rules::Rules)] = &[
    |rules| check_surface(rules, |s: table_307::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_307::State::new(&s.f0(), s.f1(), s.f2()))),
    |rules| check_surface(rules, |s: table_320::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_320::State::new(s.f0(), s.f1(), s.f2()))),
    |rules| check_surface(rules, |s: table_99::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1())], table_99::State::new(&s.f0(), &s.f1()))),
    |rules| check_surface(rules, |s: table_48::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_48::State::new(s.f0(), s.f1(), s.f2()))),
    |rules| check_surface(rules, |s: table_323::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1())], table_323::State::new(s.f0(), s.f1()))),
    |rules| check_surface(rules, |s: table_52::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_52::State::new(&s.f0(), s.f1(), s.f2()))),
    |rules| check_surface(rules, |s: table_219::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1())], table_219::State::new(&s.f0(), s.f1()))),
    |rules| check_surface(rules, |s: table_18::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_18::State::new(&s.f0(), &s.f1(), s.f2()))),
    |rules| check_surface(rules, |s: table_324::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_324::State::new(s.f0(), s.f1(), s.f2()))),
    |rules| check_surface(rules, |s: table_49::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_49::State::new(s.f0(), s.f1(), s.f2()))),
    |rules| check_surface(rules, |s: table_260::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_260::State::new(s.f0(), s.f1(), &s.f2()))),
    |rules| check_surface(rules, |s: table_37::State| (vec![format!("{:?}", s.f0())], table_37::State::new(&s.f0()))),
    |rules| check_surface(rules, |s: table_75::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2()), format!("{:?}", s.f3()), format!("{:?}", s.f4())], table_75::State::new(s.f0(), &s.f1(), s.f2(), s.f3(), s.f4()))),
    |rules| check_surface(rules, |s: table_238::State| (vec![format!("{:?}", s.f0())], table_238::State::new(&s.f0()))),
    |rules| check_surface(rules, |s: table_84::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_84::State::new(&s.f0(), &s.f1(), &s.f2()))),
    |rules| check_surface(rules, |s: table_103::State| (vec![format!("{:?}", s.f0()), format!("{:?}", s.f1()), format!("{:?}", s.f2())], table_103::State::new(&s.f0(), &s.f1(), &s.f2()))),
];
