/* A scratch folder with a few models, in which a test runs hyarc-cli:
 *
 *   ball.hyarc     h and v from [1; 0], gamma = 2 and lambda = 0.5: it lands at t = 1, 2, 2.5, ... and so 3
 *   endless.hyarc  an oscillator whose solve, with a sample every 1000, lasts until it is stopped
 *   dice.hyarc     x jumps once to a random number
 *   fragile.hyarc  x jumps to a(k), which is a fault unless k is 1, 2 or 3
 */
#pragma once

#include "hy-test-process.h"
#include "hy-test.h"

typedef struct {
  HyScratch *scratch;
  HyLaunch launch;
  GPtrArray *runs;
} HyCli;

void hy_cli_add_test(const char *path, void (*test)(HyCli *cli));

/* These fail unless the exit status is as given. The result belongs to the fixture. */
const HyFinished *hy_cli(HyCli *cli, int status, const char *arguments);
/* A bash script, in which "$HYARC_CLI" is the program. A pipeline fails if any part does. */
const HyFinished *hy_shell(HyCli *cli, int status, const char *script);

/* A cell of CSV that has no quotes, as a number. The header is row 0, and -1 is the last row. */
double hy_cell(const char *csv, int row, guint column);
guint hy_count_lines(const char *text);

/* Waits until the process has used half a second of processor time, and so is at its main work. */
void hy_await_busy(GSubprocess *process);
