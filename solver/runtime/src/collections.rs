//! Sequences, bags and sets as Rust values with no heap.

use core::cmp::Ordering;
use core::error::Error;
use core::hash::{Hash, Hasher};
use core::ops::Deref;
use core::{array, fmt, iter, slice};

/// Up to `N` elements in order: the value of a `[T; ..=N]` or a `[T; A..=N]`. It derefs to `[T]`.
///
/// Shorter sequences come first, as they do in move order.
///
/// ```
/// let path = solver::Sequence::<u8, 4>::new([3, 1]);
/// assert_eq!(path[..], [3, 1]);
/// assert!(solver::Sequence::<u8, 4>::from_slice(&[0; 5]).is_err());
/// ```
#[derive(Clone, Copy)]
pub struct Sequence<T, const N: usize> {
    len: u32,
    /// Any element fills the unused places, so an empty value may have none to fill them with.
    elements: Option<[T; N]>,
}

/// Up to `N` elements in no order: the value of a bag or a set. It derefs to `[T]`.
///
/// One that comes from a puzzle lists its elements in the order of their type, and one that you build lists them as you
/// gave them. Either way, bags with the same elements are equal.
///
/// ```
/// let crew = solver::Bag::<char, 2>::new(['M', 'C']);
/// assert_eq!(crew, solver::Bag::try_from("CM").unwrap());
/// ```
#[derive(Clone, Copy)]
pub struct Bag<T, const N: usize> {
    len: u32,
    elements: Option<[T; N]>,
}

/// There are more elements than a [`Sequence`] or a [`Bag`] has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CapacityError {
    capacity: usize,
    len: usize,
}

impl fmt::Display for CapacityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "too many atoms: there is room for {}, not {}", self.capacity, self.len)
    }
}

impl Error for CapacityError {}

impl<T: Copy + Ord, const N: usize> Sequence<T, N> {
    /// The form in which equal values are equal slices.
    fn normal(self) -> Self {
        self
    }
}

impl<T: Copy + Ord, const N: usize> Bag<T, N> {
    /// The form in which equal values are equal slices.
    fn normal(mut self) -> Self {
        if let Some(elements) = &mut self.elements {
            elements[..self.len as usize].sort_unstable();
        }
        self
    }
}

macro_rules! collection {
    ($name:ident, $from_prefix:ident) => {
        /// The first `len` of `elements`.
        #[inline]
        pub const fn $from_prefix<T: Copy, const N: usize>((elements, len): ([T; N], usize)) -> $name<T, N> {
            $name { len: len as u32, elements: Some(elements) }
        }

        impl<T, const N: usize> $name<T, N> {
            /// The value with no elements.
            pub const EMPTY: Self = Self { len: 0, elements: None };

            /// Its elements.
            #[inline]
            pub const fn as_slice(&self) -> &[T] {
                match &self.elements {
                    Some(elements) => elements.split_at(self.len as usize).0,
                    None => &[],
                }
            }
        }

        impl<T: Copy, const N: usize> $name<T, N> {
            /// The value with these elements. More than `N` do not compile.
            pub const fn new<const LEN: usize>(elements: [T; LEN]) -> Self {
                const { assert!(LEN <= N, "there are more elements than the type has room for") };
                Self::copied(&elements)
            }

            /// The value with these elements.
            ///
            /// # Errors
            ///
            /// If there are more than `N`.
            pub const fn from_slice(elements: &[T]) -> Result<Self, CapacityError> {
                if elements.len() > N {
                    Err(CapacityError { capacity: N, len: elements.len() })
                } else {
                    Ok(Self::copied(elements))
                }
            }

            const fn copied(elements: &[T]) -> Self {
                let [first, ..] = *elements else { return Self::EMPTY };
                let mut room = [first; N];
                room.split_at_mut(elements.len()).0.copy_from_slice(elements);
                $from_prefix((room, elements.len()))
            }
        }

        impl<T, const N: usize> Default for $name<T, N> {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl<T, const N: usize> Deref for $name<T, N> {
            type Target = [T];

            #[inline]
            fn deref(&self) -> &[T] {
                self.as_slice()
            }
        }

        impl<T, const N: usize> AsRef<[T]> for $name<T, N> {
            fn as_ref(&self) -> &[T] {
                self
            }
        }

        impl<T: Copy, const N: usize, const LEN: usize> From<[T; LEN]> for $name<T, N> {
            fn from(elements: [T; LEN]) -> Self {
                Self::new(elements)
            }
        }

        impl<T: Copy, const N: usize> TryFrom<&[T]> for $name<T, N> {
            type Error = CapacityError;

            fn try_from(elements: &[T]) -> Result<Self, CapacityError> {
                Self::from_slice(elements)
            }
        }

        impl<const N: usize> TryFrom<&str> for $name<char, N> {
            type Error = CapacityError;

            fn try_from(text: &str) -> Result<Self, CapacityError> {
                let (mut characters, len) = (text.chars(), text.chars().count());
                let elements = array::from_fn(|_| characters.next().unwrap_or_default());
                if len > N { Err(CapacityError { capacity: N, len }) } else { Ok($from_prefix((elements, len))) }
            }
        }

        impl<T, const N: usize> IntoIterator for $name<T, N> {
            type Item = T;
            type IntoIter = iter::Take<iter::Flatten<core::option::IntoIter<[T; N]>>>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.elements.into_iter().flatten().take(self.len as usize)
            }
        }

        impl<'a, T, const N: usize> IntoIterator for &'a $name<T, N> {
            type Item = &'a T;
            type IntoIter = slice::Iter<'a, T>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        impl<T: fmt::Debug, const N: usize> fmt::Debug for $name<T, N> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.as_slice().fmt(f)
            }
        }

        impl<T: Copy + Ord, const N: usize> Ord for $name<T, N> {
            fn cmp(&self, other: &Self) -> Ordering {
                self.len.cmp(&other.len).then_with(|| self.normal().as_slice().cmp(&other.normal()))
            }
        }

        impl<T: Copy + Ord, const N: usize> PartialOrd for $name<T, N> {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<T: Copy + Ord, const N: usize> PartialEq for $name<T, N> {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl<T: Copy + Ord, const N: usize> Eq for $name<T, N> {}

        impl<T: Copy + Ord, const N: usize, const LEN: usize> PartialEq<[T; LEN]> for $name<T, N> {
            fn eq(&self, other: &[T; LEN]) -> bool {
                Self::from_slice(other).is_ok_and(|other| *self == other)
            }
        }

        impl<T: Copy + Ord + Hash, const N: usize> Hash for $name<T, N> {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.normal().as_slice().hash(hasher);
            }
        }
    };
}

collection!(Sequence, sequence);
collection!(Bag, bag);
