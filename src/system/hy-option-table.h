/* The spans and solver options, a row each:
 *
 *   HY_OPTION(ID, name, KIND, further members of HyOptionInfo)
 *
 * A row makes the constant HY_OPTION_ID, the member `name` of HyOptions with the type that suits its kind,
 * the option in a model, the flag with its help, and the row of the side panel. The order is that in which
 * they are listed, and means nothing else.
 *
 * Define HY_OPTION and then include this file. The lists of words are in hy-options.c. */

/* clang-format off */
HY_OPTION(TSPAN, tspan, SPAN, .initial = {0, 10}, .low = -G_MAXDOUBLE, .high = G_MAXDOUBLE,
    .is_of_problem = TRUE,
    .takes = N_("tspan takes two finite times, the first no later than the second, such as [0, 10]"),
    .shape = "A,B", .summary = N_("First and last t"),
    .title = N_("Time t"), .help = N_("The first and last t"))

HY_OPTION(JSPAN, jspan, SPAN, .initial = {0, 1000}, .high = INFINITY, .is_whole = TRUE, .is_of_problem = TRUE,
    .takes = N_("jspan takes two whole numbers from 0 up, the first no greater than the second, such as "
                "[0, 100] or [0, Inf]"),
    .shape = "A,B", .summary = N_("First and last j; B may be inf"),
    .title = N_("Jumps j"), .help = N_("The first and last j. The last may be Inf."))

HY_OPTION(PRIORITY, priority, CHOICE, .initial = {HY_PRIORITY_JUMP}, .words = priorities,
    .is_of_problem = TRUE,
    .takes = N_("priority is 'jump', 'flow' or 'random', or the rule 1, 2 or 3"),
    .shape = "WORD", .summary = N_("Where C and D meet: jump, flow or random"),
    .title = N_("Priority"), .help = N_("What the state does where it can both flow and jump"))

HY_OPTION(BLOCKS, blocks, CHOICE, .initial = {HY_BLOCKS_FIRST}, .words = block_choices, .is_of_problem = TRUE,
    .takes = N_("blocks is 'first' or 'random'"),
    .shape = "WORD", .summary = N_("Where several jump blocks hold: first or random"),
    .title = N_("Jump block"), .help = N_("Which block makes the jump where several hold"))

HY_OPTION(METHOD, method, CHOICE, .initial = {HY_METHOD_AUTO}, .words = methods,
    .takes = N_("method is one of auto, rk2, rk4, rkf45, rkck, rk8pd, taylor, rk4imp, bsimp, msadams, "
                "msbdf and radau, or one of MATLAB's names, such as ode45 or ode15s"),
    .shape = "WORD", .summary = N_("auto, rkf45, rk8pd, msbdf, ode45, ode15s, ..."),
    .title = N_("Method"), .help = N_("The integrator. “auto” changes method when the flow is stiff."))

HY_OPTION(RELTOL, reltol, NUMBER, .initial = {1e-8}, .low = DBL_TRUE_MIN, .high = 1 - DBL_EPSILON / 2,
    .is_in_odeset = TRUE,
    .takes = N_("reltol takes a number above 0 and below 1, such as 1e-8"),
    .shape = "X", .summary = N_("Relative tolerance"),
    .title = N_("Relative tolerance"), .help = N_("The error allowed in a step, as a share of the state"))

HY_OPTION(ABSTOL, abstol, EACH_STATE, .words = automatic, .low = G_MINDOUBLE, .high = G_MAXDOUBLE,
    .is_in_odeset = TRUE,
    .takes = N_("abstol takes a number above 0, such as 1e-10, one for each component of the state, or "
                "'auto'"),
    .shape = "X,...", .summary = N_("Absolute tolerance, for all or for each component"),
    .title = N_("Absolute tolerance"),
    .help = N_("“auto” follows each component’s own size. Or give one number, or one for each component."))

HY_OPTION(MAXSTEP, maxstep, NUMBER, .words = automatic, .low = DBL_TRUE_MIN, .high = INFINITY,
    .is_in_odeset = TRUE,
    .takes = N_("maxstep takes a time above 0, or 'auto'"),
    .shape = "X", .summary = N_("Longest step; not needed to find jumps"),
    .title = N_("Longest step"), .help = N_("Seldom needed: jumps are found with steps of any length"))

HY_OPTION(INITIALSTEP, initialstep, NUMBER, .words = automatic, .low = G_MINDOUBLE, .high = G_MAXDOUBLE,
    .is_in_odeset = TRUE,
    .takes = N_("initialstep takes a finite time above 0, or 'auto'"),
    .shape = "X", .summary = N_("First step"),
    .title = N_("First step"), .help = N_("The length of the first step that is tried"))

HY_OPTION(REFINE, refine, COUNT, .words = automatic, .low = 1, .high = 1e6, .is_in_odeset = TRUE,
    .takes = N_("refine takes a whole number of samples from 1 to a million, or 'auto'"),
    .shape = "N", .summary = N_("Samples for each step"),
    .title = N_("Samples per step"), .help = N_("“auto” takes as many as make the curves smooth"))

HY_OPTION(SAMPLE, sample, NUMBER, .words = none, .low = G_MINDOUBLE, .high = G_MAXDOUBLE,
    .takes = N_("sample takes a finite time above 0, or 'none'"),
    .shape = "X", .summary = N_("Sample at this interval of t, and at jumps"),
    .title = N_("Sample period"), .help = N_("Takes samples evenly in t, and at both ends of each jump"))

HY_OPTION(SEED, seed, COUNT, .high = LARGEST_WHOLE, .is_of_problem = TRUE,
    .takes = N_("seed takes a whole number from 0 to 2^53"),
    .shape = "N", .summary = N_("Seed of all random numbers"),
    .title = N_("Seed"), .help = N_("The same seed gives the same random numbers"))

HY_OPTION(NORMCONTROL, normcontrol, SWITCH, .words = off_or_on, .is_in_odeset = TRUE,
    .takes = N_("normcontrol is 'on' or 'off'"),
    .shape = "on|off", .summary = N_("Control the error relative to the state's norm"),
    .title = N_("Norm control"), .help = N_("Measures the error against the whole state, not each component"))

HY_OPTION(NONNEGATIVE, nonnegative, SOME_STATES, .words = none, .is_in_odeset = TRUE,
    .takes = N_("nonnegative takes the numbers of components of the state, from 1, or 'none'"),
    .shape = "N,...", .summary = N_("Components that must not fall below zero"),
    .title = N_("Non-negative"),
    .help = N_("The components that are kept from going below zero, by their numbers in the full state"))

/* With none here, the system's own holds, if it has one. */
HY_OPTION(MASS, mass, MATRIX, .words = none, .low = -G_MAXDOUBLE, .high = G_MAXDOUBLE, .is_in_odeset = TRUE,
    .takes = N_("mass takes a square matrix of finite numbers with a row for each component of the state"),
    .shape = "MATRIX", .summary = N_("M in M x' = f, such as \"[1 0; 0 0]\""),
    .title = N_("Mass matrix"), .help = N_("M in M x′ = f, such as [1 0; 0 0]"))

HY_OPTION(MAXMEMORY, maxmemory, NUMBER, .initial = {1500}, .low = DBL_TRUE_MIN, .high = INFINITY,
    .takes = N_("maxmemory takes a number of megabytes above 0, such as 4000"),
    .shape = "MB", .summary = N_("Most memory for the arc"),
    .title = N_("Memory (MB)"), .help = N_("The solve ends when the solution would take more"))
/* clang-format on */
