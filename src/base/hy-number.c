/* The shortest digits are found by R. Giulietti's Schubfach method. printf with a check by strtod gives
 * the same digits twenty times more slowly, and the libraries that have the method need C++. */
#include "base/hy-number.h"

#include <math.h>
#include <string.h>

#define MIN_POWER (-292)
#define MAX_POWER 324
#define N_LIMBS 40

__extension__ typedef unsigned __int128 Wide;

typedef struct {
  guint64 digits;
  int exponent; /* of ten */
} Decimal;

/* The leading 128 bits of a long number, rounded up. `is_cut` says that it is itself rounded down. */
static Wide leading_bits(const guint32 limbs[N_LIMBS], gboolean is_cut) {
  int top = N_LIMBS - 1;
  while (limbs[top] == 0)
    top--;
  int spare = 32 - (int)g_bit_storage(limbs[top]);
  Wide bits = 0;
  for (int i = 0; i < 4; i++)
    bits = bits << 32 | limbs[top - i];
  guint64 next = (guint64)limbs[top - 4] << spare;
  is_cut |= (guint32)next != 0;
  for (int i = 0; i < top - 4; i++)
    is_cut |= limbs[i] != 0;
  return (bits << spare | next >> 32) + is_cut;
}

static void fill_powers(Wide *powers) {
  guint32 rising[N_LIMBS] = {[4] = 1}, falling[N_LIMBS] = {[N_LIMBS - 1] = 1};
  for (int power = 0; power <= MAX_POWER; power++) {
    powers[power - MIN_POWER] = leading_bits(rising, FALSE);
    guint64 carry = 0;
    for (int i = 0; i < N_LIMBS; i++, carry >>= 32)
      rising[i] = (guint32)(carry += (guint64)rising[i] * 10);
  }
  for (int power = -1; power >= MIN_POWER; power--) {
    guint64 rest = 0;
    for (int i = N_LIMBS - 1; i >= 0; i--, rest %= 10) {
      rest = rest << 32 | falling[i];
      falling[i] = (guint32)(rest / 10);
    }
    powers[power - MIN_POWER] = leading_bits(falling, TRUE);
  }
}

static Wide power_of_ten(int power) {
  static Wide powers[MAX_POWER - MIN_POWER + 1];
  static gsize is_filled;
  if (g_once_init_enter(&is_filled)) {
    fill_powers(powers);
    g_once_init_leave(&is_filled, 1);
  }
  return powers[power - MIN_POWER];
}

/* The top 64 bits of the product, made odd if they are not exact. */
static guint64 scale_to_odd(Wide power, guint64 value) {
  Wide product = (power >> 64) * value + (((Wide)(guint64)power * value) >> 64);
  return (guint64)(product >> 64) | ((guint64)product > 1);
}

/* For a finite value above zero. It works in quarters, so that the halfway points to the neighbouring
 * doubles are whole numbers. */
static Decimal shortest_decimal(double value) {
  if (value < 0x1p53 && value == (double)(guint64)value)
    return (Decimal){(guint64)value, 0};

  guint64 bits;
  memcpy(&bits, &value, sizeof bits);
  guint64 fraction = bits & ((G_GUINT64_CONSTANT(1) << 52) - 1);
  int biased = (int)(bits >> 52);
  guint64 significand = biased ? fraction | G_GUINT64_CONSTANT(1) << 52 : fraction;
  int binary = MAX(biased, 1) - 1075;
  gboolean is_closer_below = fraction == 0 && biased > 1;

  /* The constants are log10(2), log10(4/3) and log2(10) in fixed point. */
  int exponent = (binary * 1262611 - (is_closer_below ? 524031 : 0)) >> 22;
  int shift = binary + ((-exponent * 1741647) >> 19) + 1;
  Wide power = power_of_ten(-exponent);
  guint64 is_odd = significand & 1;
  guint64 low = scale_to_odd(power, (4 * significand - 2 + is_closer_below) << shift) + is_odd;
  guint64 middle = scale_to_odd(power, 4 * significand << shift);
  guint64 high = scale_to_odd(power, (4 * significand + 2) << shift) - is_odd;

  guint64 below = middle / 4, tens = below / 10;
  gboolean down_fits = low <= 40 * tens, up_fits = 40 * tens + 40 <= high;
  if (tens > 0 && down_fits != up_fits)
    return (Decimal){tens + up_fits, exponent + 1};
  down_fits = low <= 4 * below;
  up_fits = 4 * below + 4 <= high;
  if (down_fits != up_fits)
    return (Decimal){below + up_fits, exponent};
  guint64 halfway = 4 * below + 2;
  return (Decimal){below + (middle > halfway || (middle == halfway && below % 2)), exponent};
}

static char *put(char *out, const char *text, int length) {
  memcpy(out, text, length);
  return out + length;
}

static char *put_exponent(char *out, int exponent) {
  out = put(out, exponent < 0 ? "e-" : "e+", 2);
  exponent = ABS(exponent);
  if (exponent >= 100)
    *out++ = (char)('0' + exponent / 100);
  *out++ = (char)('0' + exponent / 10 % 10);
  *out++ = (char)('0' + exponent % 10);
  return out;
}

/* Laid out as by %g, with `widest` for its precision. */
static char *put_decimal(char *out, Decimal decimal, int widest) {
  for (; decimal.digits % 10 == 0; decimal.digits /= 10)
    decimal.exponent++;
  char room[20], *digits = room + sizeof room;
  for (; decimal.digits > 0; decimal.digits /= 100) {
    guint pair = decimal.digits % 100;
    *--digits = (char)('0' + pair % 10);
    *--digits = (char)('0' + pair / 10);
  }
  digits += *digits == '0';
  int count = (int)(room + sizeof room - digits), before_point = count + decimal.exponent;

  gboolean is_scientific = before_point < -3 || before_point > widest;
  if (!is_scientific && before_point <= 0)
    return put(put(out, "0.000", 2 - before_point), digits, count);
  if (!is_scientific && before_point >= count)
    return put(put(out, digits, count), "0000000000000000", before_point - count);
  int whole = is_scientific ? 1 : before_point;
  out = put(out, digits, whole);
  if (count > whole)
    out = put(put(out, ".", 1), digits + whole, count - whole);
  return is_scientific ? put_exponent(out, before_point - 1) : out;
}

static gsize format(char *buffer, double value, int widest) {
  char *out = buffer;
  if (signbit(value) && !isnan(value))
    *out++ = '-';
  if (!isfinite(value))
    out = put(out, isnan(value) ? "NaN" : "Inf", 3);
  else if (value == 0)
    *out++ = '0';
  else
    out = put_decimal(out, shortest_decimal(fabs(value)), widest);
  *out = '\0';
  return out - buffer;
}

gsize hy_number_format(char buffer[HY_NUMBER_SIZE], double value) {
  return format(buffer, value, 16);
}

void hy_number_append(GString *text, double value) {
  char buffer[HY_NUMBER_SIZE];
  g_string_append_len(text, buffer, (gssize)hy_number_format(buffer, value));
}

const char *hy_number_round(char buffer[HY_NUMBER_SIZE], double value, int digits) {
  char pattern[16];
  g_snprintf(pattern, sizeof pattern, "%%.%de", CLAMP(digits, 1, 17) - 1);
  double rounded = g_ascii_strtod(g_ascii_formatd(buffer, HY_NUMBER_SIZE, pattern, value), NULL);
  /* Adding zero turns -0 into 0. */
  format(buffer, (isfinite(rounded) ? rounded : value) + 0.0, CLAMP(digits, 7, 16));
  return buffer;
}

gboolean hy_number_parse(const char *text, double *value) {
  while (g_ascii_isspace(*text))
    text++;
  gboolean has_long_minus = *text == "−"[0] && g_str_has_prefix(text, "−");
  gboolean is_negative = has_long_minus || *text == '-';
  text += has_long_minus ? strlen("−") : (gsize)(*text == '-' || *text == '+');
  gboolean is_hexadecimal = text[0] == '0' && g_ascii_tolower(text[1]) == 'x';
  if (is_hexadecimal || !(g_ascii_isalnum(*text) || *text == '.'))
    return FALSE;

  char *end;
  double size = g_ascii_strtod(text, &end);
  if (end == text || end[-1] == ')')
    return FALSE;
  while (g_ascii_isspace(*end))
    end++;
  if (*end)
    return FALSE;
  *value = is_negative ? -size : size;
  return TRUE;
}
