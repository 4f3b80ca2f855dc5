/* The commands of hyarc-cli. */
#pragma once

#include "cli/hy-command-line.h"

HyExit hy_run_command(const HyArguments *arguments);
HyExit hy_arc_command(const HyArguments *arguments);
HyExit hy_check_command(const HyArguments *arguments);
HyExit hy_handout_command(const HyArguments *arguments);
HyExit hy_list_command(const HyArguments *arguments);
HyExit hy_orbit_command(const HyArguments *arguments);
HyExit hy_sweep_command(const HyArguments *arguments);
