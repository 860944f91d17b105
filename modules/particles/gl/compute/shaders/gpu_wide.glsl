// Whole numbers of 64 bits, as two halves with the low one first. Some GPUs have neither those nor doubles.

uvec2 moteWide(uint number) { return uvec2(number, 0); }

uvec2 moteAdd(uvec2 a, uvec2 b) {
    uint carry;
    uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

uvec2 moteNegated(uvec2 a) { return moteAdd(~a, moteWide(1u)); }
uvec2 moteSubtract(uvec2 a, uvec2 b) { return moteAdd(a, moteNegated(b)); }
bool moteIsNegative(uvec2 a) { return int(a.y) < 0; }
bool moteIsLess(uvec2 a, uvec2 b) { return a.y != b.y ? int(a.y) < int(b.y) : a.x < b.x; }

uvec2 moteMultiply(uint a, uint b) {
    uvec2 whole;
    umulExtended(a, b, whole.y, whole.x);
    return whole;
}

// Clamps `a` to what a `uint` holds.
uint moteNarrow(uvec2 a) { return a.y == 0u ? a.x : (moteIsNegative(a) ? 0u : none); }

// For a number that isn't negative.
float moteFloatOf(uvec2 a) { return float(a.y) * 4294967296.0 + float(a.x); }

// A fraction from 0 to just below 1, in units of 2^-32.
uint moteFixedPoint(float fraction) { return uint(clamp(fraction, 0.0, 0.99999994) * 4294967296.0); }

int moteTopBit(uvec2 a) { return a.y != 0u ? 32 + findMSB(a.y) : findMSB(a.x); }

// Needs `a` >= 0 and `b` >= 1. Leaves the remainder in `a`.
uvec2 moteDivide(inout uvec2 a, uvec2 b) {
    if ((a.y | b.y) == 0u) {
        uint quotient = a.x / b.x;
        a.x -= quotient * b.x;
        return moteWide(quotient);
    }
    uvec2 quotient = uvec2(0);
    for (int shift = moteTopBit(a) - moteTopBit(b); shift >= 0; shift--) {
        uint within = uint(shift) & 31u;
        uvec2 part = shift < 32 ? uvec2(b.x << within, b.y << within | b.x >> 1u >> (31u - within)) : uvec2(0, b.x << within);
        bool fits = !moteIsLess(a, part);
        if (fits) a = moteSubtract(a, part);
        quotient = moteAdd(moteAdd(quotient, quotient), moteWide(uint(fits)));
    }
    return quotient;
}

uvec2 moteQuotient(uvec2 a, uint b) { return moteDivide(a, moteWide(b)); }

// The twin of Thinner::keep.
uint moteThinned(uint count, float fraction, float carry) {
    if (fraction >= 1.0) return count;
    return min(count, moteAdd(moteMultiply(count, moteFixedPoint(fraction)), moteWide(moteFixedPoint(carry))).y);
}
