/* The syntax tree of MATLAB-style text. All of it is immutable, and belongs to its HyTree. */
#pragma once

#include "syntax/hy-diagnostic.h"

/* Brackets and blocks nest at most this deep. */
#define HY_MAX_NESTING 256
/* No path from a root is longer than this, so a tree may be walked by recursion. Long sums, long matrices
 * and long rows of elseif are flat lists. */
#define HY_MAX_TREE_DEPTH 1100

/* Each operator is in one group. */
typedef enum {
  HY_GROUP_SHORT_CIRCUIT = 1 << 0,
  HY_GROUP_ELEMENT_LOGIC = 1 << 1,
  HY_GROUP_LESS = 1 << 2,
  HY_GROUP_GREATER = 1 << 3,
  HY_GROUP_EQUALITY = 1 << 4,
  HY_GROUP_SUM = 1 << 5,
  HY_GROUP_PRODUCT = 1 << 6,
  HY_GROUP_POWER = 1 << 7,
  HY_GROUP_SIGN = 1 << 8,
  HY_GROUP_NEGATION = 1 << 9,
  HY_GROUP_TRANSPOSE = 1 << 10,
  HY_GROUPS_CONNECTIVE = HY_GROUP_SHORT_CIRCUIT | HY_GROUP_ELEMENT_LOGIC,
  HY_GROUPS_ORDERING = HY_GROUP_LESS | HY_GROUP_GREATER,
  HY_GROUPS_COMPARISON = HY_GROUPS_ORDERING | HY_GROUP_EQUALITY,
  HY_GROUPS_ARITHMETIC = HY_GROUP_SUM | HY_GROUP_PRODUCT | HY_GROUP_POWER,
  HY_GROUPS_PREFIX = HY_GROUP_SIGN | HY_GROUP_NEGATION,
} HyOperatorGroups;

/* How tightly an operator between two operands binds. These are numbers: a greater one is tighter. */
typedef enum {
  HY_LEVEL_NONE = 0,
  HY_LEVEL_OR_ELSE = 1,
  HY_LEVEL_AND_THEN = 2,
  HY_LEVEL_OR = 3,
  HY_LEVEL_AND = 4,
  HY_LEVEL_COMPARISON = 5,
  HY_LEVEL_RANGE = 6,
  HY_LEVEL_SUM = 7,
  HY_LEVEL_PRODUCT = 8,
  HY_LEVEL_POWER = 9, /* tighter than a sign before its base, and as tight as a transpose */
} HyPrecedence;

/* Each operator's name, spelling, group and precedence. */
/* clang-format off */
#define HY_OPERATORS(X) \
  X(OR_ELSE,       "||",  SHORT_CIRCUIT, OR_ELSE) \
  X(AND_THEN,      "&&",  SHORT_CIRCUIT, AND_THEN) \
  X(OR,            "|",   ELEMENT_LOGIC, OR) \
  X(AND,           "&",   ELEMENT_LOGIC, AND) \
  X(LT,            "<",   LESS,          COMPARISON) \
  X(LE,            "<=",  LESS,          COMPARISON) \
  X(GT,            ">",   GREATER,       COMPARISON) \
  X(GE,            ">=",  GREATER,       COMPARISON) \
  X(EQ,            "==",  EQUALITY,      COMPARISON) \
  X(NE,            "~=",  EQUALITY,      COMPARISON) \
  X(ADD,           "+",   SUM,           SUM) \
  X(SUBTRACT,      "-",   SUM,           SUM) \
  X(MTIMES,        "*",   PRODUCT,       PRODUCT) \
  X(MRDIVIDE,      "/",   PRODUCT,       PRODUCT) \
  X(MLDIVIDE,      "\\",  PRODUCT,       PRODUCT) \
  X(TIMES,         ".*",  PRODUCT,       PRODUCT) \
  X(RDIVIDE,       "./",  PRODUCT,       PRODUCT) \
  X(LDIVIDE,       ".\\", PRODUCT,       PRODUCT) \
  X(MPOWER,        "^",   POWER,         POWER) \
  X(POWER,         ".^",  POWER,         POWER) \
  X(NEGATE,        "-",   SIGN,          NONE) \
  X(PLUS,          "+",   SIGN,          NONE) \
  X(NOT,           "~",   NEGATION,      NONE) \
  X(TRANSPOSE,     "'",   TRANSPOSE,     NONE) \
  X(DOT_TRANSPOSE, ".'",  TRANSPOSE,     NONE) /* the same for real numbers */
/* clang-format on */

typedef enum {
#define HY_ROW(name, text, group, level) HY_OPERATOR_##name,
  HY_OPERATORS(HY_ROW)
#undef HY_ROW
} HyOperator;

/* Each kind's comment names the member of HyAst that it fills. */
typedef enum {
  /* Expressions */
  HY_AST_NUMBER,        /* number */
  HY_AST_IMAGINARY,     /* number: 2i */
  HY_AST_CHARS,         /* text: 'abc' */
  HY_AST_STRING,        /* text: "abc" */
  HY_AST_NAME,          /* text */
  HY_AST_COLON,         /* a lone : as an argument */
  HY_AST_END,           /* end inside an argument */
  HY_AST_IGNORE,        /* ~ as a target or a formal argument */
  HY_AST_UNARY,         /* unary */
  HY_AST_CHAIN,         /* chain */
  HY_AST_RANGE,         /* range */
  HY_AST_MATRIX,        /* list, of ROW; no row is empty */
  HY_AST_CELL,          /* list, of ROW */
  HY_AST_ROW,           /* list */
  HY_AST_APPLY,         /* apply: a(...), a call or an index. `hold on` is hold('on'), Name=1 is 'Name', 1 */
  HY_AST_BRACE,         /* apply: a{...} */
  HY_AST_FIELD,         /* field: a.name */
  HY_AST_DYNAMIC_FIELD, /* field: a.(key) */
  HY_AST_SUPER,         /* super: obj@Base or method@Base, mostly the base of an APPLY */
  HY_AST_HANDLE,        /* text: @sin, @pkg.f, @obj.method */
  HY_AST_LAMBDA,        /* lambda */

  /* Statements */
  HY_AST_EXPRESSION, /* value */
  HY_AST_ASSIGN,     /* assign, with one target or more. Octave's a += b in a .m file is a = a + b */
  HY_AST_DERIVATIVE, /* assign, with one target, a NAME or an APPLY of one: only within a FLOW */
  HY_AST_NEXT,       /* assign, likewise: x+ = ..., only within a JUMP or a ZENO */
  HY_AST_IF,         /* choice, with no subject */
  HY_AST_SWITCH,     /* choice */
  HY_AST_CLAUSE,     /* clause: part of a choice; else and otherwise come last, and have no test */
  HY_AST_FOR,        /* loop; parfor too */
  HY_AST_WHILE,      /* clause */
  HY_AST_BREAK,
  HY_AST_CONTINUE,
  HY_AST_RETURN,
  HY_AST_GLOBAL,     /* list, of NAME */
  HY_AST_PERSISTENT, /* list, of NAME */
  HY_AST_TRY,        /* attempt */
  HY_AST_ERROR,      /* error: a statement of a .m file that does not parse */

  /* Definitions: never among statements */
  HY_AST_FUNCTION, /* function */
  HY_AST_CLASS,    /* classdef */
  HY_AST_PROPERTY, /* property */

  /* Only in a .hyarc file. All but SHAPE stand at the top level, or in a STEP. */
  HY_AST_PARAM,     /* declaration */
  HY_AST_STATE,     /* declaration */
  HY_AST_OUTPUT,    /* declaration */
  HY_AST_OPTION,    /* declaration */
  HY_AST_ENTRY,     /* declaration: KEY = VALUE in a view or a shape */
  HY_AST_SET,       /* assign, with one target */
  HY_AST_FLOW,      /* block */
  HY_AST_JUMP,      /* block */
  HY_AST_ZENO,      /* block */
  HY_AST_SCENE,     /* block */
  HY_AST_VIEW,      /* block, of ENTRY */
  HY_AST_STEP,      /* block, of SET, OPTION, SLIDERS, VIEW, REVEAL and NOTES */
  HY_AST_SLIDERS,   /* list, of NAME */
  HY_AST_REVEAL,    /* block, of the expressions that say what is revealed */
  HY_AST_NOTES,     /* block, with only a text */
  HY_AST_ASSERTION, /* assertion */
  HY_AST_STOP,      /* block, with no body */
  HY_AST_MEASURE,   /* measure */
  HY_AST_CLAIM,     /* value: an assertion on the whole solution */
  HY_AST_GROUP,     /* text */
  HY_AST_USE,       /* use */
  HY_AST_SHAPE,     /* shape: within a SCENE, at any depth of if and for */
  HY_N_AST_KINDS,
} HyAstKind;

/* Where a prime stands, which says how much use there is for a transpose. */
typedef enum {
  HY_PRIME_SETTLED,  /* in a .m file or a function, an element in brackets, or the first of x' * P * x */
  HY_PRIME_FACTOR,   /* another left factor: h' * v */
  HY_PRIME_OPEN,     /* anywhere else */
  HY_PRIME_COMPARED, /* h' <= 0, or norm(z') */
  HY_PRIME_WHOLE,    /* all of an output, or of what was typed */
  HY_PRIME_INDEXED,  /* z'(1) */
} HyPrimePlace;

typedef struct HyAst HyAst;

typedef struct {
  const HyAst *const *items;
  guint count;
} HyAstList;

/* operands[0] operators[0] operands[1] ..., from left to right; the operators are of one precedence. */
typedef struct {
  HyAstList operands;
  const HyOperator *operators;
  gboolean each_holds; /* 0 <= x <= 1 compares each operand with the next, and not a truth value with it */
} HyAstChain;

typedef struct {
  const char *name;          /* may have a dot, as get.width has */
  HyAstList inputs, outputs; /* NAME or IGNORE */
  HyAstList body;
  HyAstList nested;    /* FUNCTION: those that share this one's variables */
  HyAstList arguments; /* PROPERTY: the lines of its `arguments` blocks */
  gboolean is_static;
} HyAstFunction;

typedef struct {
  const char *name;
  HyAstList bases;      /* NAME, with dots in the text where it is in a package */
  HyAstList properties; /* PROPERTY */
  HyAstList methods;    /* FUNCTION; those that are only declared are left out */
  HyAstList members;    /* NAME: the members of an enumeration */
} HyAstClass;

/* As in `gain (:, 1) double`. Validator functions are dropped. */
typedef struct {
  gboolean has_size;
  int rows, columns;      /* -1 for a colon */
  const char *class_name; /* or NULL */
} HyAstValidation;

typedef struct {
  const char *name;   /* in an `arguments` block it may have a dot: options.mass */
  const HyAst *value; /* the default, or NULL */
  gboolean is_constant, is_dependent;
  const HyAstValidation *validation; /* or NULL */
} HyAstProperty;

typedef struct {
  const HyAst *name; /* NAME */
  const HyAst *value;
  const HyAst *range; /* or NULL; a CELL holds the names of its values */
  const char *label;  /* or NULL */
} HyAstDeclaration;

typedef struct {
  const char *label;      /* or NULL; a step's name */
  const HyAst *condition; /* or NULL */
  HyAstList body;
  const char *title, *text; /* of a step or its parts; or NULL */
} HyAstBlock;

typedef struct {
  const HyAst *point;
  const HyAst *t, *j; /* or both NULL */
  gboolean is_negated, is_jump_set;
} HyAstAssertion;

typedef struct {
  const char *name;
  HyAstList arguments;
  HyAstList entries;      /* ENTRY */
  const HyAst *condition; /* or NULL */
} HyAstShape;

struct HyAst {
  HyAstKind kind;
  guint16 depth;
  guint8 is_parenthesized; /* the span then takes in the parentheses */
  HySpan span;
  union {
    double number;
    const char *text;
    const HyAst *value;
    HyAstList list;
    HyAstChain chain;
    struct {
      HyOperator op;
      const HyAst *operand;
      HyPrimePlace place;
    } unary;
    struct {
      const HyAst *first, *step, *last; /* step may be NULL */
    } range;
    struct {
      const HyAst *base;
      HyAstList arguments;
    } apply;
    struct {
      const HyAst *base;
      const char *name;
      const HyAst *key;
    } field;
    struct {
      const char *name, *base;
    } super;
    struct {
      HyAstList inputs; /* NAME or IGNORE */
      const HyAst *body;
    } lambda;
    struct {
      HyAstList targets; /* IGNORE, or a NAME under any APPLY, BRACE, FIELD and DYNAMIC_FIELD */
      const HyAst *value;
    } assign;
    struct {
      const HyAst *subject;
      HyAstList clauses;
    } choice;
    struct {
      const HyAst *test;
      HyAstList body;
    } clause;
    struct {
      const HyAst *variable, *values; /* variable is a NAME */
      HyAstList body;
    } loop;
    struct {
      HyAstList body, handler;
      const char *variable; /* or NULL */
    } attempt;
    struct {
      const HyDiagnostic *diagnostic;
      HyAstList targets; /* NAME: the variables that it seems to assign */
    } error;
    struct {
      const char *path;
      guint call; /* from 1; 0 if not given */
    } use;
    struct {
      const HyAst *name, *aggregate; /* NAME: "peak" and "max" */
      const HyAst *value;
      const char *label; /* or NULL */
    } measure;
    const HyAstFunction *function;
    const HyAstClass *classdef;
    HyAstProperty property;
    HyAstDeclaration declaration;
    const HyAstBlock *block;
    HyAstAssertion assertion;
    const HyAstShape *shape;
  };
};

typedef struct {
  const char *text;
  HyOperatorGroups group;
  HyPrecedence precedence;
} HyOperatorProperties;

extern const HyOperatorProperties hy_operator_properties[];

/* As it is written. */
static inline const char *hy_operator_text(HyOperator op) {
  return hy_operator_properties[op].text;
}

static inline HyPrecedence hy_operator_precedence(HyOperator op) {
  return hy_operator_properties[op].precedence;
}

/* Whether it is in any of the groups. */
static inline gboolean hy_operator_is(HyOperator op, HyOperatorGroups groups) {
  return (hy_operator_properties[op].group & groups) != 0;
}

typedef enum {
  HY_AST_IS_REFERENCE = 1 << 0, /* a name, or an index, a call or a field: it may have any number of values */
  HY_AST_IS_PLAIN = 1 << 1,     /* a statement that only computes and assigns */
  HY_AST_IS_CONTROL = 1 << 2,   /* if, switch, a loop or try, or a clause of one */
  HY_AST_IS_MAP = 1 << 3,       /* a flow, jump or zeno block */
  HY_AST_IS_BODY = 1 << 4,      /* anything else with statements in it */
  HY_AST_IS_VARIABLE = 1 << 5,  /* declares a parameter, a state or an output */
  HY_AST_HOLDS_STATEMENTS = HY_AST_IS_CONTROL | HY_AST_IS_MAP | HY_AST_IS_BODY,
} HyAstTraits;

extern const guint8 hy_ast_traits[HY_N_AST_KINDS];

/* Whether its kind has any of the traits. */
static inline gboolean hy_ast_has(const HyAst *node, HyAstTraits traits) {
  return (hy_ast_traits[node->kind] & traits) != 0;
}

/* Returns whether to go on into the node's children. */
typedef gboolean (*HyAstVisitor)(const HyAst *node, gpointer data);
/* Visits `node`, which may be NULL, and then all below it, in the order of the text. */
void hy_ast_walk(const HyAst *node, HyAstVisitor visitor, gpointer data);
void hy_ast_walk_list(HyAstList list, HyAstVisitor visitor, gpointer data);
/* The NAME at the root of a target such as a.b(2); NULL if there is none. */
const HyAst *hy_ast_root_name(const HyAst *target);
