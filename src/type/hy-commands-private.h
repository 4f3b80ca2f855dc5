/* The words of the notation: one row for each command. */
#pragma once

#include <glib.h>

/* What decides the space between neighbours in a formula. */
typedef enum {
  HY_CLASS_ORDINARY,
  HY_CLASS_OPERATOR,
  HY_CLASS_BINARY,
  HY_CLASS_RELATION,
  HY_CLASS_OPEN,
  HY_CLASS_CLOSE,
  HY_CLASS_PUNCTUATION,
  HY_CLASS_INNER,
} HyAtomClass;

/* Beside the flags of HyFace: alphabets that have characters of their own. */
#define HY_ALPHABET_CALLIGRAPHIC 0x100
#define HY_ALPHABET_BLACKBOARD 0x200

typedef enum {
  HY_ACCENT_DOT,
  HY_ACCENT_DOUBLE_DOT,
  HY_ACCENT_HAT,
  HY_ACCENT_CHECK,
  HY_ACCENT_BAR,
  HY_ACCENT_TILDE,
  HY_ACCENT_ARROW,
  HY_ACCENT_UNDERLINE,
} HyAccentShape;

/* After each, what a command's `value` and `detail` are. */
typedef enum {
  HY_COMMAND_SYMBOL,   /* the character; its HyAtomClass */
  HY_COMMAND_FUNCTION, /* whether its argument is the name */
  HY_COMMAND_SPACE,    /* the width, in eighteenths of an em */
  HY_COMMAND_ACCENT,   /* the combining character; its HyAccentShape */
  HY_COMMAND_WIDE,     /* the same, for one as wide as its base */
  HY_COMMAND_ALPHABET, /* the face */
  HY_COMMAND_TEXT,     /* the face */
  HY_COMMAND_FRACTION, /* 1 for full size, -1 for small */
  HY_COMMAND_BIG,      /* the fence's height in tenths of an em; its HyAtomClass */
  HY_COMMAND_SWITCH,   /* the face of the rest of the group */
  HY_COMMAND_DEFINES,  /* := */
  HY_COMMAND_ROOT,
  HY_COMMAND_PHANTOM,
  HY_COMMAND_LEFT,
  HY_COMMAND_BEGIN,
  HY_COMMAND_STRAY, /* it only closes what another opened */
} HyCommandKind;

typedef struct {
  const char *name; /* as LaTeX has it, without the backslash */
  HyCommandKind kind;
  int value, detail;
} HyCommand;

typedef struct {
  const char *name;
  gunichar left, right; /* 0 for no fence */
  char alignment;       /* 'l' or 'c'; 0 if an argument gives it */
  guint most_columns;   /* that LaTeX takes */
} HyEnvironment;

/* All of these return NULL if there is none. */
const HyCommand *hy_command_find(const char *name, gsize length);
const HyCommand *hy_command_for_character(HyCommandKind kind, gunichar character);
const char *hy_command_suggest(const char *name);
const HyEnvironment *hy_environment_find(const char *name);

HyAtomClass hy_character_class(gunichar character);
/* A letter as one of the two alphabets has it; any other character stays. */
gunichar hy_alphabet_character(guint alphabet, gunichar letter);
/* The reverse: returns the alphabet and sets `letter`, or returns 0. */
guint hy_alphabet_of(gunichar character, char *letter);
