/* Seeded random numbers that are the same on every system. The generator is SplitMix64, whose state is one
 * word: seeding GSL's or GLib's Mersenne Twister would take longer than many a solve. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
  guint64 state;
} HyRandom;

static inline guint64 hy_random_bits(HyRandom *random) {
  guint64 bits = random->state += 0x9E3779B97F4A7C15u;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
  return bits ^ (bits >> 31);
}

/* One seed gives unrelated numbers in different streams. */
static inline HyRandom hy_random_seeded(guint64 seed, guint stream) {
  HyRandom random = {seed};
  random.state = hy_random_bits(&random) + stream;
  return (HyRandom){hy_random_bits(&random)};
}

/* Never 0 or 1. */
static inline double hy_random_uniform(HyRandom *random) {
  return ((double)(hy_random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

/* No draw of the next function is larger. */
#define HY_LARGEST_NORMAL 8.6

static inline double hy_random_normal(HyRandom *random) {
  const double radius = sqrt(-2 * log(hy_random_uniform(random)));
  return radius * cos(2 * G_PI * hy_random_uniform(random));
}
