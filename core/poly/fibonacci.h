/* The Fibonacci polynomials F_0 = 1, F_1 = t, F_(i+1) = t·F_i + F_(i−1).
 *
 * Let T add each cell of a row to its two neighbours. Cell i is F_i(T) applied to cell 0, and
 * F_w(T) = 0 on a row of w cells. So a row is a polynomial modulo F_w, written in the basis of the
 * F_i, and T is multiplication by t. */
#ifndef LO_POLY_FIBONACCI_H
#define LO_POLY_FIBONACCI_H

#include "poly/poly.h"

void lo_fibonacci(lo_poly *poly, size_t n);

/* The R with F_n = R², or F_n = t·R² where n is odd. */
void lo_fibonacci_root(lo_poly *poly, size_t n);

/* Change of basis, in place: between coefficients of F_i and coefficients of t^i. */
void lo_row_to_powers(lo_poly *poly);
void lo_powers_to_row(lo_poly *poly);

#endif
