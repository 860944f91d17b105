#pragma once

namespace mote::detail {

/// Prints the broken invariant with its place in the source, and aborts.
[[noreturn]] void failAssertion(const char* condition, const char* file, int line);

}  // namespace mote::detail

/// States an invariant of Mote's own code. Debug and sanitized builds check it; the others don't evaluate it. No file
/// and no call of a game may be able to break one: bad input gets an error instead.
#if !defined(NDEBUG) || defined(MOTE_CHECKS_ASSERTIONS)
#define MOTE_ASSERT(condition) ((condition) ? void() : ::mote::detail::failAssertion(#condition, __FILE__, __LINE__))
#else
#define MOTE_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#endif
