#include "type/hy-commands-private.h"

#include <string.h>

#include "base/hy-suggest.h"
#include "type/hy-face.h"

/* clang-format off */
#define ORD(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_ORDINARY}
#define OP(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_OPERATOR}
#define BIN(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_BINARY}
#define REL(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_RELATION}
#define OPEN(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_OPEN}
#define CLOSE(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_CLOSE}
#define PUNCT(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_PUNCTUATION}
#define INNER(name, character) {name, HY_COMMAND_SYMBOL, character, HY_CLASS_INNER}
#define FUNCTION(name) {name, HY_COMMAND_FUNCTION}

/* Each whose name is written to LaTeX, as an alphabet's is not, is known there with amsmath and amssymb. Of
 * those that share a character, the first is its name. */
static const HyCommand commands[] = {
    ORD("alpha", 0x3b1), ORD("beta", 0x3b2), ORD("gamma", 0x3b3), ORD("delta", 0x3b4),
    ORD("varepsilon", 0x3b5), ORD("epsilon", 0x3b5), ORD("zeta", 0x3b6), ORD("eta", 0x3b7),
    ORD("theta", 0x3b8), ORD("vartheta", 0x3d1), ORD("iota", 0x3b9), ORD("kappa", 0x3ba),
    ORD("lambda", 0x3bb), ORD("mu", 0x3bc), ORD("nu", 0x3bd), ORD("xi", 0x3be), ORD("pi", 0x3c0),
    ORD("varpi", 0x3d6), ORD("rho", 0x3c1), ORD("varrho", 0x3f1), ORD("sigma", 0x3c3), ORD("varsigma", 0x3c2),
    ORD("tau", 0x3c4), ORD("upsilon", 0x3c5), ORD("varphi", 0x3c6), ORD("phi", 0x3c6), ORD("chi", 0x3c7),
    ORD("psi", 0x3c8), ORD("omega", 0x3c9), ORD("Gamma", 0x393), ORD("Delta", 0x394), ORD("Theta", 0x398),
    ORD("Lambda", 0x39b), ORD("Xi", 0x39e), ORD("Pi", 0x3a0), ORD("Sigma", 0x3a3), ORD("Upsilon", 0x3a5),
    ORD("Phi", 0x3a6), ORD("Psi", 0x3a8), ORD("Omega", 0x3a9), ORD("infty", 0x221e), ORD("ell", 0x2113),
    ORD("partial", 0x2202), ORD("nabla", 0x2207), ORD("prime", 0x2032), ORD("hbar", 0x210f),
    ORD("emptyset", 0x2205), ORD("varnothing", 0x2205), ORD("forall", 0x2200), ORD("exists", 0x2203),
    ORD("neg", 0xac), ORD("lnot", 0xac), ORD("top", 0x22a4), ORD("bot", 0x22a5), ORD("angle", 0x2220),
    ORD("Re", 0x211c), ORD("Im", 0x2111), ORD("vdots", 0x22ee), ORD("|", 0x2016), ORD("Vert", 0x2016),
    ORD("vert", 0x7c), ORD("backslash", 0x5c), ORD("square", 0x25a1), ORD("triangle", 0x25b3),
    INNER("ldots", 0x2026), INNER("dots", 0x2026), INNER("cdots", 0x22ef), INNER("ddots", 0x22f1),
    OP("sum", 0x2211), OP("prod", 0x220f), OP("int", 0x222b), OP("oint", 0x222e), OP("bigcup", 0x22c3),
    OP("bigcap", 0x22c2),
    BIN("cdot", 0xb7), BIN("times", 0xd7), BIN("div", 0xf7), BIN("pm", 0xb1), BIN("mp", 0x2213),
    BIN("cap", 0x2229), BIN("cup", 0x222a), BIN("setminus", 0x2216), BIN("circ", 0x2218),
    BIN("bullet", 0x2022), BIN("ast", 0x2217), BIN("star", 0x22c6), BIN("dagger", 0x2020),
    BIN("oplus", 0x2295), BIN("ominus", 0x2296), BIN("otimes", 0x2297), BIN("odot", 0x2299),
    BIN("wedge", 0x2227), BIN("land", 0x2227), BIN("vee", 0x2228), BIN("lor", 0x2228),
    REL("le", 0x2264), REL("leq", 0x2264), REL("ge", 0x2265), REL("geq", 0x2265), REL("leqslant", 0x2a7d),
    REL("geqslant", 0x2a7e), REL("neq", 0x2260), REL("ne", 0x2260), REL("approx", 0x2248), REL("sim", 0x223c),
    REL("simeq", 0x2243), REL("cong", 0x2245), REL("equiv", 0x2261), REL("propto", 0x221d),
    REL("triangleq", 0x225c), REL("ll", 0x226a), REL("gg", 0x226b), REL("lesssim", 0x2272),
    REL("gtrsim", 0x2273), REL("prec", 0x227a), REL("succ", 0x227b), REL("preceq", 0x2aaf),
    REL("succeq", 0x2ab0), REL("in", 0x2208), REL("notin", 0x2209), REL("ni", 0x220b), REL("subset", 0x2282),
    REL("supset", 0x2283), REL("subseteq", 0x2286), REL("supseteq", 0x2287), REL("perp", 0x22a5),
    REL("parallel", 0x2225), REL("mid", 0x2223), REL("to", 0x2192), REL("rightarrow", 0x2192),
    REL("leftarrow", 0x2190), REL("gets", 0x2190), REL("leftrightarrow", 0x2194), REL("Rightarrow", 0x21d2),
    REL("Leftarrow", 0x21d0), REL("Leftrightarrow", 0x21d4), REL("longrightarrow", 0x27f6),
    REL("implies", 0x27f9), REL("iff", 0x27fa), REL("mapsto", 0x21a6), REL("rightrightarrows", 0x21c9),
    REL("uparrow", 0x2191), REL("downarrow", 0x2193), REL("nearrow", 0x2197), REL("searrow", 0x2198),
    OPEN("langle", 0x27e8), OPEN("lfloor", 0x230a), OPEN("lceil", 0x2308), OPEN("lvert", 0x7c),
    OPEN("lVert", 0x2016), OPEN("lbrace", 0x7b),
    CLOSE("rangle", 0x27e9), CLOSE("rfloor", 0x230b), CLOSE("rceil", 0x2309), CLOSE("rvert", 0x7c),
    CLOSE("rVert", 0x2016), CLOSE("rbrace", 0x7d),
    PUNCT("colon", 0x3a),
    FUNCTION("sin"), FUNCTION("cos"), FUNCTION("tan"), FUNCTION("cot"), FUNCTION("sec"), FUNCTION("csc"),
    FUNCTION("arcsin"), FUNCTION("arccos"), FUNCTION("arctan"), FUNCTION("sinh"), FUNCTION("cosh"),
    FUNCTION("tanh"), FUNCTION("coth"), FUNCTION("exp"), FUNCTION("ln"), FUNCTION("log"), FUNCTION("lg"),
    FUNCTION("min"), FUNCTION("max"), FUNCTION("sup"), FUNCTION("inf"), FUNCTION("lim"), FUNCTION("liminf"),
    FUNCTION("limsup"), FUNCTION("arg"), FUNCTION("det"), FUNCTION("dim"), FUNCTION("ker"), FUNCTION("deg"),
    FUNCTION("gcd"), FUNCTION("Pr"),
    {"operatorname", HY_COMMAND_FUNCTION, TRUE},
    {",", HY_COMMAND_SPACE, 3}, {":", HY_COMMAND_SPACE, 4}, {";", HY_COMMAND_SPACE, 5},
    {"!", HY_COMMAND_SPACE, -3}, {" ", HY_COMMAND_SPACE, 6}, {"quad", HY_COMMAND_SPACE, 18},
    {"qquad", HY_COMMAND_SPACE, 36},
    {"dot", HY_COMMAND_ACCENT, 0x307, HY_ACCENT_DOT},
    {"ddot", HY_COMMAND_ACCENT, 0x308, HY_ACCENT_DOUBLE_DOT},
    {"hat", HY_COMMAND_ACCENT, 0x302, HY_ACCENT_HAT}, {"check", HY_COMMAND_ACCENT, 0x30c, HY_ACCENT_CHECK},
    {"bar", HY_COMMAND_ACCENT, 0x304, HY_ACCENT_BAR}, {"tilde", HY_COMMAND_ACCENT, 0x303, HY_ACCENT_TILDE},
    {"vec", HY_COMMAND_ACCENT, 0x20d7, HY_ACCENT_ARROW},
    {"widehat", HY_COMMAND_WIDE, 0x302, HY_ACCENT_HAT},
    {"widetilde", HY_COMMAND_WIDE, 0x303, HY_ACCENT_TILDE},
    {"overline", HY_COMMAND_WIDE, 0x305, HY_ACCENT_BAR},
    {"underline", HY_COMMAND_WIDE, 0x332, HY_ACCENT_UNDERLINE},
    {"mathrm", HY_COMMAND_ALPHABET, HY_FACE_UPRIGHT}, {"mathit", HY_COMMAND_ALPHABET, HY_FACE_ITALIC},
    {"mathbf", HY_COMMAND_ALPHABET, HY_FACE_BOLD},
    {"boldsymbol", HY_COMMAND_ALPHABET, HY_FACE_BOLD | HY_FACE_ITALIC},
    {"bm", HY_COMMAND_ALPHABET, HY_FACE_BOLD | HY_FACE_ITALIC},
    {"mathscr", HY_COMMAND_ALPHABET, HY_ALPHABET_CALLIGRAPHIC},
    {"mathsf", HY_COMMAND_ALPHABET, HY_FACE_SANS}, {"mathtt", HY_COMMAND_ALPHABET, HY_FACE_MONO},
    {"mathcal", HY_COMMAND_ALPHABET, HY_ALPHABET_CALLIGRAPHIC},
    {"mathbb", HY_COMMAND_ALPHABET, HY_ALPHABET_BLACKBOARD},
    {"text", HY_COMMAND_TEXT, HY_FACE_UPRIGHT}, {"textrm", HY_COMMAND_TEXT, HY_FACE_UPRIGHT},
    {"textit", HY_COMMAND_TEXT, HY_FACE_ITALIC}, {"textbf", HY_COMMAND_TEXT, HY_FACE_BOLD},
    {"texttt", HY_COMMAND_TEXT, HY_FACE_MONO},
    {"frac", HY_COMMAND_FRACTION, 0}, {"dfrac", HY_COMMAND_FRACTION, 1}, {"tfrac", HY_COMMAND_FRACTION, -1},
    {"big", HY_COMMAND_BIG, 12, HY_CLASS_ORDINARY}, {"bigl", HY_COMMAND_BIG, 12, HY_CLASS_OPEN},
    {"bigr", HY_COMMAND_BIG, 12, HY_CLASS_CLOSE}, {"Big", HY_COMMAND_BIG, 18, HY_CLASS_ORDINARY},
    {"Bigl", HY_COMMAND_BIG, 18, HY_CLASS_OPEN}, {"Bigr", HY_COMMAND_BIG, 18, HY_CLASS_CLOSE},
    {"bigg", HY_COMMAND_BIG, 24, HY_CLASS_ORDINARY}, {"biggl", HY_COMMAND_BIG, 24, HY_CLASS_OPEN},
    {"biggr", HY_COMMAND_BIG, 24, HY_CLASS_CLOSE},
    {"rm", HY_COMMAND_SWITCH, HY_FACE_UPRIGHT},
    {"coloneqq", HY_COMMAND_DEFINES},
    {"sqrt", HY_COMMAND_ROOT},
    {"vphantom", HY_COMMAND_PHANTOM},
    {"left", HY_COMMAND_LEFT},
    {"right", HY_COMMAND_STRAY},
    {"begin", HY_COMMAND_BEGIN},
    {"end", HY_COMMAND_STRAY},
};
/* clang-format on */

static const HyEnvironment environments[] = {
    {"matrix", 0, 0, 'c', 10},      {"pmatrix", '(', ')', 'c', 10}, {"bmatrix", '[', ']', 'c', 10},
    {"vmatrix", '|', '|', 'c', 10}, {"cases", '{', 0, 'l', 2},      {"array", 0, 0, 0, 0},
};

const HyCommand *hy_command_find(const char *name, gsize length) {
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (commands[i].name[0] == name[0] && strlen(commands[i].name) == length &&
        memcmp(commands[i].name, name, length) == 0)
      return &commands[i];
  return NULL;
}

const HyCommand *hy_command_for_character(HyCommandKind kind, gunichar character) {
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (commands[i].kind == kind && commands[i].value == (int)character)
      return &commands[i];
  return NULL;
}

const char *hy_command_suggest(const char *name) {
  static const char *const elsewhere[][2] = {{"cal", "mathcal"}, {"bf", "mathbf"},   {"it", "mathit"},
                                             {"mbox", "text"},   {"over", "frac"},   {"norm", "lVert"},
                                             {"abs", "lvert"},   {"degree", "circ"}, {"emph", "textit"}};
  for (guint i = 0; i < G_N_ELEMENTS(elsewhere); i++)
    if (g_str_equal(name, elsewhere[i][0]))
      return elsewhere[i][1];
  const char *names[G_N_ELEMENTS(commands)];
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    names[i] = commands[i].name;
  return hy_suggest(name, names, G_N_ELEMENTS(names));
}

const HyEnvironment *hy_environment_find(const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS(environments); i++)
    if (g_str_equal(environments[i].name, name))
      return &environments[i];
  return NULL;
}

HyAtomClass hy_character_class(gunichar character) {
  static const char *const members[] = {[HY_CLASS_BINARY] = "+−*",
                                        [HY_CLASS_RELATION] = "=<>:",
                                        [HY_CLASS_OPEN] = "([",
                                        [HY_CLASS_CLOSE] = ")]!?",
                                        [HY_CLASS_PUNCTUATION] = ",;"};
  for (guint i = 0; i < G_N_ELEMENTS(members); i++)
    if (members[i] && g_utf8_strchr(members[i], -1, character))
      return i;
  const HyCommand *symbol = hy_command_for_character(HY_COMMAND_SYMBOL, character);
  return symbol ? symbol->detail : HY_CLASS_ORDINARY;
}

gunichar hy_alphabet_character(guint alphabet, gunichar letter) {
  gboolean is_blackboard = alphabet == HY_ALPHABET_BLACKBOARD;
  if (letter < 'A' || letter > 'Z')
    return letter;
  /* Unicode had these before it had the whole alphabets, and left holes for them. */
  const char *early = is_blackboard ? "CℂHℍNℕPℙQℚRℝZℤ" : "BℬEℰFℱHℋIℐLℒMℳRℛ";
  const char *found = strchr(early, (int)letter);
  return found ? g_utf8_get_char(found + 1) : (is_blackboard ? 0x1d538 : 0x1d49c) + letter - 'A';
}

guint hy_alphabet_of(gunichar character, char *letter) {
  static const guint alphabets[] = {HY_ALPHABET_CALLIGRAPHIC, HY_ALPHABET_BLACKBOARD};
  gunichar plain;
  if (character < 0x2100 || g_unichar_fully_decompose(character, TRUE, &plain, 1) != 1 || plain > 'Z')
    return 0;
  *letter = (char)plain;
  for (guint i = 0; i < G_N_ELEMENTS(alphabets); i++)
    if (hy_alphabet_character(alphabets[i], plain) == character)
      return alphabets[i];
  return 0;
}
