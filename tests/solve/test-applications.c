/* Models from circuits, chemistry, neuroscience, mechanics and control, at default options unless they name a
 * method. Answers that are no closed form are SciPy's. */
#include "hy-solving.h"

#define T_END HY_CAUSE_T_REACHED_END_OF_TSPAN

#define SPIKING(slope)                                                                                       \
  "state V = -65; flow, V' = (-(V + 65) + " slope " * exp((V + 50) / " slope ") + 20) / 10; end\n"           \
  "jump when V >= 0, V+ = -65; end"
#define SOFT_CONTACT(size) "state x = 1; u = sin(t) - 0.95; flow, x' = (" size " + u) / 2; end"
#define CONTACTS "1 + 10 * (2 * sqrt(1 - 0.95^2) - 1.9 * acos(0.95))"
/* Its argument is sin(2 t) or -sin(3 t). */
#define WINDOW(of)                                                                                           \
  "state x = 1; state y = 0; state v = 1; flow, y' = v; v' = -y; x' = 1 + tanh(1e3 * (" of " - 0.9)); end"
#define ACID                                                                                                 \
  "state Na = 0; state H = 1e-3; state A = 1e-3; state HA = 0.1; state OH = 1e-11\n"                         \
  "flow, Na' = 1e-3; H' = Na + H - A - OH; A' = H*A - 1.8e-5*HA; HA' = A + HA - 0.1; OH' = H*OH - 1e-14; "   \
  "end\n"                                                                                                    \
  "option mass = diag([1 0 0 0 0])"
/* By Routh's rule the matrix is stable unless sin(a) < -3/3.001 or sin(a) > 3/3.001. */
#define ABSCISSA                                                                                             \
  "state a = 0; state q = -1; flow, a' = 1; end\n"                                                           \
  "jump when q * max(real(eig([0 1 0; 0 0 1; -(3 + 3.001 * sin(a)), -2, -3]))) < 0, q+ = -q; end"
#define ABSCISSA_TIMES "pi * [1 1 3 3 5 5] / 2 + [-1 1 -1 1 -1 1] * acos(3 / 3.001)"

static const HyKnownSolution from_zero[] = {
    {"fractional-power", "state x = 0; state v = 0; flow, x' = v; v' = max(t - 1, 0)^1.5; end", NULL, T_END,
     "", "[9^3.5 / 8.75, 97.2]", 1e-7},
    {"hill-function", "state C = 0; state E = 0; flow, C' = 1 - C; E' = C^2.7; end", NULL, T_END, "",
     "[1 - exp(-10), 8.2557534]", 1e-7},
    {"washout", "state C = 10; state E = 0; flow, C' = -3*C; E' = C^0.7 / (1 + C^0.7) - 0.01*E; end",
     "tspan=0,500", T_END, "", "[0, 0.005797615476416338]", 1e-8},
    {"late-chain",
     "state x = zeros(12, 1); flow, x' = [x(2:12); t > 3]; end; jump when x(1) >= 1, x+ = 0; end", NULL,
     T_END, "3 + prod(1:12)^(1/12)", NULL, 1e-7},
    {"heat-from-a-point",
     "state u = [1; zeros(19, 1)]; flow when all(u >= 0), u' = 1e3 * ([0; u(1:19)] - 2*u + [u(2:20); 0]); "
     "end",
     "tspan=0,0.01", T_END, "", "2/21 * sum(sin((1:20)*pi/21).^2 .* exp(-40 * sin((1:20)*pi/42).^2))", 1e-8},
    {"super-twisting-lets-go",
     "state x = 1; state w = 0; flow, x' = -3*sqrt(abs(x))*sign(x) + w; w' = -2*sign(x) + 5*(t > 6); end",
     NULL, T_END, "", "[(sqrt(33) - 3)^2, 12]", 1e-6},
};

static const HyKnownSolution pulses[] = {
    {"clipped-power", "state Q = 1; flow, Q' = 1e4 * max(10 * (sin(314*t) - 0.99), 0)^1.5; end", "tspan=0,1",
     T_END, "", "9.393008581156671", 1e-6},
    {"clipped-bump", "state A = 1; flow, A' = -0.01*A + 10 * max(1 - ((t - 61) / 0.1)^2, 0)^3; end",
     "tspan=0,200", T_END, "", "0.3630612886947078", 1e-7},
    {"smoothstep",
     "state A = 1; a = min(max((t - 61) / 0.01, 0), 1); b = min(max((t - 61.2) / 0.01, 0), 1)\n"
     "flow, A' = -0.01*A + 10 * (3*a^2 - 2*a^3 - 3*b^2 + 2*b^3); end",
     "tspan=0,200", T_END, "", "0.6340093085756193", 1e-7},
    {"smooth-maximum", SOFT_CONTACT("sqrt(u^2 + 1e-14)"), "tspan=0,62.8", T_END, "", CONTACTS, 1e-6},
    {"smooth-maximum-by-rkck", SOFT_CONTACT("sqrt(u^2 + 1e-14)"), "tspan=0,62.8 method=rkck", T_END, "",
     CONTACTS, 1e-6},
    {"smooth-maximum-by-power", SOFT_CONTACT("(u^2 + 1e-14)^0.5"), "tspan=0,62.8", T_END, "", CONTACTS, 1e-6},
    {"smooth-maximum-by-hypot", SOFT_CONTACT("hypot(u, 1e-7)"), "tspan=0,62.8", T_END, "", CONTACTS, 1e-6},
    {"folded-angle", SOFT_CONTACT("acos(cos(u))"), "tspan=0,62.8", T_END, "", CONTACTS, 1e-6},
    {"distance-that-is-rounding", "state s = 1; flow, s' = sqrt((sin(t)^2 + cos(t)^2 - 1)^2 + 1e-40); end",
     NULL, T_END, "", "1", 1e-12},
    {"window-on-a-product", WINDOW("2 * y * v"), "tspan=0,628.32", T_END, "", "1 + 400 * acos(0.9)", 1e-4},
    {"window-on-a-cubic", WINDOW("4 * y^3 - 3 * y"), "tspan=0,628.32", T_END, "", "1 + 400 * acos(0.9)",
     1e-4},
    {"power-of-a-power", "state x = 1; flow, x' = ((sin(pi * t)^6)^6)^6; end", "tspan=0,100", T_END, "",
     "1 + 100 * prod((1:2:215) ./ (2:2:216))", 1e-6},
    {"long-product", "state x = 1; flow, x' = prod(repmat(sin(pi * t), 216, 1)); end", "tspan=0,100", T_END,
     "", "1 + 100 * prod((1:2:215) ./ (2:2:216))", 1e-6},
    {"spike", SPIKING("0.2"), "tspan=0,50", T_END, "15.211251192955949 * (1:3)", NULL, 1e-7},
    {"spike-by-bsimp", SPIKING("0.5"), "tspan=0,50 method=bsimp", T_END, "16.378863519654097 * (1:3)", NULL,
     1e-6},
    {"spike-by-msbdf", SPIKING("0.5"), "tspan=0,50 method=msbdf", T_END, "16.378863519654097 * (1:3)", NULL,
     1e-6},
};

static const HyKnownSolution guards[] = {
    {"eigenvalues", ABSCISSA, NULL, T_END, ABSCISSA_TIMES, NULL, 1e-9},
    {"eigenvalues-by-radau", ABSCISSA, "method=radau", T_END, ABSCISSA_TIMES, NULL, 1e-9},
    {"stiff-lag",
     "state q = 1; state u = 0; state x = 0; state y = 80; pull = 2e7 * (u - x)\n"
     "flow, u' = 45*y; y' = -45*u; x' = pull; end; jump when q * pull < 0, q+ = -q; end",
     "tspan=0,0.21", T_END, "([1 3 5] * pi/2 + atan(45 / 2e7)) / 45", NULL, 1e-6},
    {"encoder-at-rest",
     "state a = 0.3; state c = 3; flow, a' = -0.1 * (t > 1); end; jump when floor(10*a) ~= c, c+ = "
     "floor(10*a); end",
     "tspan=0,9.5", T_END, "1:9"},
    {"moving-asymptote",
     "state x = -1; flow, x' = cos(t) - 3*(x - sin(t)); end; jump when x > sin(t), x+ = -2; end",
     "tspan=0,30", T_END, "", "sin(30)", 1e-6},
    {"limit-cycle-as-asymptote",
     "state p = [0.1; 0]; flow when norm(p) <= 1, p' = (1 - p.'*p) * p + 5 * [-p(2); p(1)]; end\n"
     "jump when norm(p) >= 1, p+ = [0.1; 0]; end",
     "tspan=0,50", T_END, "", "[cos(250), sin(250)]", 1e-5},
    {"touch-of-an-open-set",
     "state a = 0; state w = 1; flow, a' = w; w' = -a; end; jump when abs(a) > 1, a+ = 0; end", "tspan=0,100",
     T_END, "", "[sin(100), cos(100)]", 1e-6},
    {"kepler-between-its-apsides",
     "state r = [1; 0]; state v = [0; sqrt(12/7)]\n"
     "flow when norm(r) >= 1 && norm(r) <= 6, r' = v; v' = -r / norm(r)^3; end",
     "tspan=0,20*pi*3.5^1.5", T_END, "", "[1, 0]", 1e-4},
    {"move-ends-on-the-limit",
     "state x = 0; s = min(t/2, 1); flow when x >= 0 && x <= 0.3, x' = 4.5 * s^2 * (1 - s)^2; end", NULL,
     T_END, "", "0.3", 1e-8},
    {"titration", ACID, "tspan=0,200", T_END, "", "[0.2, 1e-13, 0.1, 1e-14 / 1.8e-5, 0.1]", 1e-8},
};

static const HyKnownSolution friction[] = {
    {"puck-is-pushed-off", "state v = [1; 0]; flow, v' = (t > 2) * [3; 4] - 2 * v / norm(v); end", NULL,
     T_END, "", "[14.4, 19.2]", 1e-7},
    {"puck-breaks-away", "state v = [0.6; 0.8]; flow, v' = t/2 * [0.6; 0.8] - 2 * v / (norm(v) + eps); end",
     NULL, T_END, "", "[5.4, 7.2]", 1e-6},
    {"puck-jumps-at-rest",
     "state v = [3; 4]; state n = 0; flow when n == 0, v' = -2 * v / norm(v); end; flow when n == 1, end\n"
     "jump when n == 0 && norm(v) == 0, n+ = 1; end",
     NULL, T_END, "2.5", "[0, 0, 1]", 1e-7},
    {"terminal-law",
     "state x = 1; state v = 0; flow, x' = v; v' = 0.5*sin(t) - 6 * sign(v + 2*sqrt(abs(x))*sign(x)); end",
     NULL, T_END, "", "[0, 0]"},
};

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_test_add_solutions("/applications/from-zero", from_zero, G_N_ELEMENTS(from_zero));
  hy_test_add_solutions("/applications/pulses", pulses, G_N_ELEMENTS(pulses));
  hy_test_add_solutions("/applications/guards", guards, G_N_ELEMENTS(guards));
  hy_test_add_solutions("/applications/friction", friction, G_N_ELEMENTS(friction));
  return g_test_run();
}
