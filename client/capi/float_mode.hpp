#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace footfall::capi {

/// While it lives, floats round to nearest, keep their denormals and raise no traps. Engines and
/// audio libraries change all three, and the simulation must match the server's to the bit.
/// <cfenv> will not do: it leaves flush-to-zero to each C library.
class StandardFloats {
public:
    StandardFloats() : saved_{read()} { write(standard); }
    ~StandardFloats() { write(saved_); }
    StandardFloats(const StandardFloats&) = delete;
    StandardFloats& operator=(const StandardFloats&) = delete;

private:
#if defined(__x86_64__)
    using Register = unsigned;
    static constexpr Register standard = _MM_MASK_MASK;
    static Register read() { return _mm_getcsr(); }
    static void write(Register mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
    using Register = std::uint64_t;
    static constexpr Register standard = 0;
    static Register read() {
        Register mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(Register mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
#error "libfootfall knows the floating-point controls of x86-64 and arm64 only"
#endif

    Register saved_;
};

}  // namespace footfall::capi
