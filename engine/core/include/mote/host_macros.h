// Included by Mote's headers that use these names, each time anew, since Xlib may come between two of them.

// Xlib's macros would rename `mote::Status` and the choices called `None`. They become a type and a constant of the
// same meaning.
#ifdef Status
#undef Status
using Status = int;
#endif
#ifdef None
#undef None
inline constexpr long None = 0L;
#endif

#ifdef GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#error \
    "Mote's interface has glm's packed types. Include it in files that don't define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES, or use <mote/mote_c.h>."
#endif
