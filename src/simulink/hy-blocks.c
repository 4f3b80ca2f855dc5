/* The blocks that are supported, with each parameter that bears on their outputs. hyarc_block.m computes
 * those that have neither a state nor code. */
#include "simulink/hy-run-private.h"

#define COMPARE_TO_CONSTANT "simulink/Logic and Bit Operations/Compare To Constant"
#define COMPARE_TO_ZERO "simulink/Logic and Bit Operations/Compare To Zero"

typedef enum {
  TUNED,  /* numbers, which become a slider if they are written out */
  SIZE,   /* numbers that stay fixed */
  CHOICE, /* a text that must match `allowed` */
} Kind;

typedef struct {
  const char *name;
  const char *fallback; /* Simulink's default; or NULL if the file must give it */
  Kind kind;
  const char *allowed;
} Parameter;

typedef enum {
  ROUTES = 1 << 0,      /* it passes on parts of its input */
  ARITHMETIC = 1 << 1,  /* on integers Simulink would round, or take a fixed-point type */
  TAKES_TRUTH = 1 << 2, /* its type may be boolean or uint8 */
  HOLDS_CODE = 1 << 3,  /* see hy-function-blocks.c */
  ANY_RATE = 1 << 4,    /* its SampleTime changes nothing, or is among its parameters */
  ONLY_INSIDE = 1 << 5, /* only as the hybrid block uses it */
} Traits;

typedef struct {
  const char *type;
  Traits traits;
  guint n_inputs; /* the fewest */
  Parameter parameters[8];
} Type;

#define ONLY(name, value)                                                                                    \
  { name, value, CHOICE, "\\Q" value "\\E" }
#define ON_OR_OFF(name, fallback)                                                                            \
  { name, fallback, CHOICE, "on|off" }
#define OWN_CLOCK ONLY("TimeSource", "Use simulation time")
#define VECTORS ON_OR_OFF("VectorParams1D", "on")
#define RELATIONS "==|~=|<|<=|>|>="

/* clang-format off */
static const Type types[] = {
    {"SubSystem", 0, 0, {ONLY("Variant", "off"), ONLY("ReferencedSubsystem", "")}},
    {"Inport", ROUTES | TAKES_TRUTH},
    {"Outport", ROUTES | TAKES_TRUTH},
    {"Goto", ROUTES, 1, {{"TagVisibility", "local", CHOICE, "local|global"}}},
    {"From", ROUTES},
    {"Ground"},
    {"Clock"},
    {"Constant", ANY_RATE, 0, {{"Value", "1"}, VECTORS}},
    {"Step", 0, 0, {{"Time", "1"}, {"Before", "0"}, {"After", "1"}, VECTORS}},
    {"Sin", 0, 0, {{"Amplitude", "1"}, {"Bias", "0"}, {"Frequency", "1"}, {"Phase", "0"}, VECTORS,
                   ONLY("SineType", "Time based"), {"TimeSource", "Use simulation time", CHOICE, "Use .*"}}},
    {"DiscretePulseGenerator", ANY_RATE, 0,
     {{"Amplitude", "1"}, {"Period", "2"}, {"PulseWidth", "1"}, {"PhaseDelay", "0"}, {"SampleTime", "1", SIZE},
      VECTORS, {"PulseType", "Sample based", CHOICE, "(Time|Sample) based"}, OWN_CLOCK}},
    {"Mux", ROUTES, 1, {{"Inputs", "4", SIZE}}},
    {"Demux", ROUTES, 1, {{"Outputs", "4", SIZE}, ONLY("BusSelectionMode", "off")}},
    {"Selector", ROUTES, 1,
     {{"Indices", NULL, SIZE}, {"OutputSizes", "1", SIZE}, ONLY("NumberOfDimensions", "1"),
      {"IndexMode", "One-based", CHOICE, "(One|Zero)-based"},
      {"IndexOptions", "Index vector (dialog)", CHOICE, "Select all|(Index vector|Starting index) \\(dialog\\)"}}},
    {"Sum", ARITHMETIC, 1, {{"Inputs", "++", CHOICE, "[| ]*[-+][-+| ]*|[1-9]\\d{0,2}"},
                            ONLY("CollapseMode", "All dimensions")}},
    {"Gain", ARITHMETIC, 1,
     {{"Gain", "1"}, {"Multiplication", "Element-wise(K.*u)", CHOICE,
                      "\\QElement-wise(K.*u)\\E|Matrix\\((K\\*u|u\\*K)\\)|\\QMatrix(K*u) (u vector)\\E"}}},
    {"Product", ARITHMETIC, 1,
     {{"Inputs", "2", CHOICE, "[*/]+|[1-9]\\d{0,2}"}, ONLY("CollapseMode", "All dimensions"),
      {"Multiplication", "Element-wise(.*)", CHOICE, "\\QElement-wise(.*)\\E|\\QMatrix(*)\\E"}}},
    {"Saturate", ARITHMETIC, 1, {{"UpperLimit", "0.5"}, {"LowerLimit", "-0.5"}}},
    {"Switch", 0, 3, {{"Threshold", "0"}, {"Criteria", "u2 >= Threshold", CHOICE, "u2 (>=? Threshold|~= 0)"}}},
    {"Logic", TAKES_TRUTH, 1, {{"Operator", "AND", CHOICE, "N?AND|N?X?OR|NOT"}, {"Inputs", "2", SIZE}}},
    {"RelationalOperator", TAKES_TRUTH, 2, {{"Operator", ">=", CHOICE, RELATIONS}}},
    {COMPARE_TO_CONSTANT, TAKES_TRUTH, 1, {{"const", "3.0"}, {"relop", "<=", CHOICE, RELATIONS}}},
    {COMPARE_TO_ZERO, TAKES_TRUTH, 1, {{"relop", "<=", CHOICE, RELATIONS}}},
    {"InitialCondition", ROUTES, 1, {{"Value", "1"}}},
    {"Integrator", ROUTES, 1,
     {{"InitialCondition", "0"}, {"UpperSaturationLimit", "inf"}, {"LowerSaturationLimit", "-inf"},
      ON_OR_OFF("LimitOutput", "off"), {"InitialConditionSource", "internal", CHOICE, "(in|ex)ternal"},
      ONLY("WrapState", "off"), ONLY("ShowSaturationPort", "off")}},
    {"Fcn", HOLDS_CODE | ROUTES},
    {"MATLABFcn", HOLDS_CODE},
    {"MATLAB Function", HOLDS_CODE},
    {"Memory", ONLY_INSIDE | ROUTES, 1},
    {"MultiPortSwitch", ONLY_INSIDE, 2, {ONLY("DataPortOrder", "One-based contiguous"), ONLY("zeroidx", "off")}},
};

/* These hold for a block of any type. */
#define CONTINUOUS "\\s*(-1|0|0\\.0*|[Ii]nf|\\[\\s*(-1|0)([\\s,]+0)?\\s*\\])\\s*"
#define REAL "Inherit.*|Same as .*|Logical.*|auto|double"
static const Parameter sample_time = {"SampleTime", "-1", CHOICE, CONTINUOUS};
static const Parameter general[] = {
    {"SystemSampleTime", "-1", CHOICE, CONTINUOUS},
    {"DataTypeOverride", "Off", CHOICE, "UseLocalSettings|(Force)?Off|(True|Scaled)?Doubles?"},
    {"ParamDataTypeStr", "double", CHOICE, REAL},
    {"AccumDataTypeStr", "double", CHOICE, REAL},
};
/* clang-format on */

static const Type *find_type(const HySlBlock *block) {
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
    if (hy_sl_is(block, types[i].type))
      return &types[i];
  return NULL;
}

static gboolean has_trait(const HySlBlock *block, Traits trait) {
  const Type *type = find_type(block);
  return type != NULL && (type->traits & trait) != 0;
}

gboolean hy_sl_is_supported(const HySlBlock *block) {
  return find_type(block) != NULL;
}

gboolean hy_sl_is_function(const HySlBlock *block) {
  return has_trait(block, HOLDS_CODE);
}

gboolean hy_sl_is_comparison(const HySlBlock *block) {
  return hy_sl_is(block, COMPARE_TO_CONSTANT);
}

gboolean hy_sl_only_routes(const HySlBlock *block) {
  return has_trait(block, ROUTES);
}

gboolean hy_sl_refuse(HyEvaluator *ev, const HySlBlock *block, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  hy_eval_set_place(ev, block->file);
  return hy_eval_unsupported(ev, _("the block “%s” cannot be used: %s"), block->path, reason);
}

static gboolean check_choice(HyEvaluator *ev, const HySlBlock *block, const Parameter *parameter) {
  const char *text = hy_sl_parameter(block, parameter->name, parameter->fallback);
  if (g_str_equal(text, parameter->fallback))
    return TRUE;
  g_autofree char *whole = g_strconcat("^(", parameter->allowed, ")$", NULL);
  g_autofree char *shown = hy_sl_one_line(text);
  return hy_eval_spend(ev, 2000) &&
         (g_regex_match_simple(whole, shown, 0, 0) ||
          hy_sl_refuse(ev, block, _("its %s is “%s”, which is not supported"), parameter->name, shown));
}

static const char *output_type(const HySlBlock *block) {
  return hy_sl_parameter(block, "OutDataTypeStr", hy_sl_parameter(block, "OutDataTypeMode", "auto"));
}

static gboolean check_general(HyEvaluator *ev, const HySlBlock *block, const Type *type) {
  for (gsize i = 0; i < G_N_ELEMENTS(general); i++)
    if (!check_choice(ev, block, &general[i]))
      return FALSE;
  Parameter output = {hy_sl_parameter(block, "OutDataTypeStr", NULL) != NULL ? "OutDataTypeStr"
                                                                             : "OutDataTypeMode",
                      "Inherit: auto", CHOICE, type->traits & TAKES_TRUTH ? REAL "|boolean|uint8" : REAL};
  return check_choice(ev, block, &output) &&
         ((type->traits & ANY_RATE) || check_choice(ev, block, &sample_time));
}

/* A slider is named after its block. A default of a block that has several numbers is not worth one. */
static char *name_slider(const HySlBlock *block, const Type *type, const Parameter *parameter) {
  gboolean is_alone = type->parameters[1].name == NULL || type->parameters[1].kind != TUNED;
  if (parameter->kind != TUNED || block->hybrid != NULL ||
      (!is_alone && hy_element_value(block->element, parameter->name, NULL) == NULL))
    return NULL;
  return is_alone ? g_strdup(block->name) : g_strconcat(block->name, "_", parameter->name, NULL);
}

static HyValue *read_parameter(const HySlRun *run, const HySlBlock *block, const Type *type,
                               const Parameter *parameter) {
  HyEvaluator *ev = run->ev;
  const char *text = hy_sl_parameter(block, parameter->name, parameter->fallback);
  if (parameter->kind == CHOICE)
    return check_choice(ev, block, parameter) ? hy_value_new_text(ev, text) : NULL;
  if (text == NULL) {
    hy_sl_refuse(ev, block, _("it has no parameter %s"), parameter->name);
    return NULL;
  }
  g_autofree char *name = name_slider(block, type, parameter);
  g_autofree char *label = g_strconcat(block->path, ": ", parameter->name, NULL);
  g_autoptr(HyValue) value = hy_sl_evaluate(run, block->place, hy_sl_set_up_of(run, block)->scope, name,
                                            *text != '\0' ? text : "[]", name != NULL ? label : NULL);
  const HyValue *known = value != NULL ? hy_eval_resolve(ev, value) : NULL;
  if (known != NULL && (known->kind != HY_VALUE_MATRIX || hy_value_is_text(known))) {
    hy_sl_refuse(ev, block, _("its %s is not made of real numbers"), parameter->name);
    return NULL;
  }
  return hy_value_ref_if_any(known);
}

static gboolean set_up_parameters(const HySlRun *run, const HySlBlock *block) {
  static const Parameter no_reset = ONLY("ExternalReset", "none");
  HyEvaluator *ev = run->ev;
  const Type *type = find_type(block);
  if (type == NULL || ((type->traits & ONLY_INSIDE) && block->hybrid == NULL))
    return hy_sl_refuse(ev, block, _("its type, %s, is not supported"), block->type);
  if (block->n_inputs > HY_SL_MAX_PORTS || g_hash_table_size(block->outports) > HY_SL_MAX_PORTS)
    return hy_sl_refuse(ev, block, _("it has too many ports: the limit is %u"), HY_SL_MAX_PORTS);
  if (!check_general(ev, block, type) || !hy_sl_read_mask(run, block) ||
      (block->hybrid == NULL && !check_choice(ev, block, &no_reset)))
    return FALSE;
  if (type->traits & HOLDS_CODE)
    return hy_sl_set_up_function(run, block);
  HyValue *values = hy_sl_set_up_of(run, block)->parameters = hy_value_new_struct(ev);
  hy_value_set_field(ev, values, 0, "OutDataTypeStr", hy_value_new_text(ev, output_type(block)));
  for (gsize i = 0; i < G_N_ELEMENTS(type->parameters) && type->parameters[i].name != NULL; i++) {
    HyValue *value = read_parameter(run, block, type, &type->parameters[i]);
    if (value == NULL)
      return FALSE;
    hy_value_set_field(ev, values, 0, type->parameters[i].name, value);
  }
  return TRUE;
}

/* A block such as Enable makes its whole subsystem run only now and then. */
static gboolean check_unconditional(const HySlRun *run, const HySlBlock *subsystem) {
  static const char *const controls[] = {"ActionPort",  "EnablePort",    "EventListener",
                                         "ForEach",     "ForIterator",   "ResetPort",
                                         "TriggerPort", "WhileIterator", NULL};
  const GPtrArray *blocks = run->diagram->blocks;
  for (guint i = subsystem->index + 1; i < blocks->len; i++) {
    const HySlBlock *block = blocks->pdata[i];
    if (block->parent == NULL || block->parent->index < subsystem->index)
      break;
    if (block->parent == subsystem && !block->is_commented && g_strv_contains(controls, block->type))
      return hy_sl_refuse(run->ev, subsystem, _("its %s block is not supported"), block->type);
  }
  return TRUE;
}

gboolean hy_sl_set_up_block(const HySlRun *run, const HySlBlock *block, const HyScope *workspace) {
  HySlSetUp *set_up = hy_sl_set_up_of(run, block);
  const HySlSetUp outer =
      block->parent != NULL ? *hy_sl_set_up_of(run, block->parent) : (HySlSetUp){.scope = workspace};
  set_up->scope = outer.scope;
  if (outer.refusal != NULL)
    set_up->refusal = hy_reason_ref(outer.refusal);
  if (block->is_commented || set_up->refusal != NULL ||
      (check_unconditional(run, block) && set_up_parameters(run, block)))
    return TRUE;
  set_up->refusal = hy_eval_take_reason(run->ev);
  return !hy_failure_is_final(set_up->refusal->kind) || hy_eval_fail_for(run->ev, set_up->refusal);
}

/* With a double among its inputs a block computes in doubles, unless it takes the type of another. */
static gboolean computes_in_doubles(const HySlBlock *block, const HyValue *inputs) {
  gboolean follows_first = strstr(hy_sl_parameter(block, "OutDataTypeStr", "Same as"), "Same as") != NULL;
  for (gsize i = 0; i < (follows_first ? 1 : hy_value_count(inputs)); i++)
    if (inputs->items[i]->type == HY_TYPE_DOUBLE)
      return TRUE;
  return g_str_equal(output_type(block), "double");
}

guint hy_sl_count_inputs(const HySlBlock *block) {
  return MAX(block->n_inputs, find_type(block)->n_inputs);
}

HyValue *hy_sl_apply(const HySlRun *run, HySlPort port, const HyValue *inputs, HyScalar t) {
  HyEvaluator *ev = run->ev;
  const HySlBlock *block = port.block;
  if (has_trait(block, ARITHMETIC) && !computes_in_doubles(block, inputs)) {
    hy_sl_refuse(ev, block, _("it computes with integers or truth values, which is not supported"));
    return NULL;
  }
  if (port.number >= (hy_sl_is(block, "Demux") ? HY_SL_MAX_PORTS : 1)) {
    hy_sl_refuse(ev, block, _("a line starts at an output that it does not have"));
    return NULL;
  }
  const char *slash = strrchr(block->type, '/');
  g_autoptr(HyValue) function = hy_value_new_text(ev, "hyarc_block");
  g_autoptr(HyValue) type = hy_value_new_text(ev, slash != NULL ? slash + 1 : block->type);
  g_autoptr(HyValue) time = hy_value_new_scalar(ev, t), number = hy_value_new_number(ev, port.number + 1);
  HyValue *arguments[] = {type, hy_sl_set_up_of(run, block)->parameters, (HyValue *)inputs, time, number};
  g_autoptr(HyValue) output = NULL;
  hy_eval_set_place(ev, block->place);
  if (!hy_eval_call(ev, function, arguments, G_N_ELEMENTS(arguments), &output, 1))
    return NULL;
  if (hy_value_count(output) > 0)
    return g_steal_pointer(&output);
  hy_sl_refuse(ev, block, _("the sizes of its signals and parameters do not fit together"));
  return NULL;
}
