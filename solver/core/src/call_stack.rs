//! The stack on which a deep recursion keeps the values that it needs after each call.

/// Puts a word on a stack that has `top` words.
#[inline(always)]
pub const fn push(stack: &mut [u64], top: &mut u64, word: u64) {
    stack[*top as usize] = word;
    *top += 1;
}

/// Takes off what [`push`] put on.
#[inline(always)]
pub const fn pop(stack: &[u64], top: &mut u64) -> u64 {
    *top -= 1;
    stack[*top as usize]
}

/// Puts an array on a stack, without the zeros that end it: the rest of a row gets shorter with each call.
#[inline]
pub const fn push_array(stack: &mut [u64], top: &mut u64, array: &[u64]) {
    let mut len = array.len();
    while len > 0 && array[len - 1] == 0 {
        len -= 1;
    }
    stack.split_at_mut(*top as usize).1.split_at_mut(len).0.copy_from_slice(array.split_at(len).0);
    *top += len as u64;
    push(stack, top, len as u64);
}

/// Takes off what [`push_array`] put on, into an array of zeros.
#[inline]
pub const fn pop_array(stack: &[u64], top: &mut u64, array: &mut [u64]) {
    let len = pop(stack, top) as usize;
    *top -= len as u64;
    array.split_at_mut(len).0.copy_from_slice(stack.split_at(*top as usize).1.split_at(len).0);
}
