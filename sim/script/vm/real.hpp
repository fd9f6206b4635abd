#pragma once

// What Lua would take from libm, from operations that IEEE 754 makes exact. The trigonometry is the
// simulation's, in radians and within 1e-6. The rest is good to 12 digits, and exact where people
// expect it to be: 2^10, 9^0.5, math.log(1000, 10).

namespace footfall::script::real {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan2(double y, double x);

double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double base, double power);

}  // namespace footfall::script::real
