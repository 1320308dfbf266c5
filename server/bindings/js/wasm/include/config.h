/* All that the few files taken from libunistring need of its configure script. */
#define HAVE_INLINE 1
#define _GL_ATTRIBUTE_CONST __attribute__((const))
#define _GL_ATTRIBUTE_PURE __attribute__((pure))
#define _GL_ATTRIBUTE_FALLTHROUGH __attribute__((fallthrough))
