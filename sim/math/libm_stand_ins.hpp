#pragma once

// Included before every file that uses Bullet, so that Bullet calls these in place of libm's
// inexact functions. Angles are in radians, as Bullet's are.

#include <math.h>

namespace footfall::portable {

float sin(float x);
float cos(float x);
float tan(float x);
float asin(float x);
float acos(float x);
float atan(float x);
float atan2(float y, float x);
float exp(float x);
float log(float x);
float pow(float base, float power);

}  // namespace footfall::portable

#define sinf footfall::portable::sin
#define cosf footfall::portable::cos
#define tanf footfall::portable::tan
#define asinf footfall::portable::asin
#define acosf footfall::portable::acos
#define atanf footfall::portable::atan
#define atan2f footfall::portable::atan2
#define expf footfall::portable::exp
#define logf footfall::portable::log
#define powf footfall::portable::pow
