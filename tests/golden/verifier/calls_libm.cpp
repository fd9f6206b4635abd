// One inexact call and one exact one, for the test of cmake/CheckLibm.cmake.

#include <cmath>

float wobble(float angle, float period) {
    return std::sin(std::fmod(angle, period));
}
