#include "solve/observe/hy-trace.h"

#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"

/* A line shows no more states than this. */
#define MAX_STATES 8
#define DIGITS 12

static GString *begin_line(const HyTracer *trace, double t, const char *word) {
  GString *line = g_string_new(NULL);
  g_string_printf(line, "t=%-18s j=%-3.0f %-6s", HY_ROUNDED(t, DIGITS), trace->point->j, word);
  return line;
}

static void end_line(const HyTracer *trace, GString *line) {
  trace->status->request.trace(g_strchomp(line->str), trace->status->request.trace_data);
  g_string_free(line, TRUE);
}

static void add_state(const HyTracer *trace, GString *line) {
  const HyPlan *plan = trace->point->plan;
  for (guint slot = 0; slot < MIN(plan->n_states, MAX_STATES); slot++)
    g_string_append_printf(line, " %s=%s", trace->arc->column_names[slot],
                           HY_ROUNDED(trace->point->x[plan->places[slot]], DIGITS));
  if (plan->n_states > MAX_STATES)
    g_string_append(line, " ...");
}

static void show_point(const HyTracer *trace, const char *word) {
  GString *line = begin_line(trace, trace->point->t.high, word);
  add_state(trace, line);
  end_line(trace, line);
}

/* As "#0[h:CD]": its number, the state that it compares if it is that simple, and what reads it. */
static void add_surface(const HyTracer *trace, GString *line, const HySurface *surface) {
  const HyPlan *plan = trace->point->plan;
  if (surface->roles & HY_ROLE_EXIT) {
    g_string_append(line, " exit");
    return;
  }
  g_string_append_printf(line, " #%u[", surface->number);
  for (guint slot = 0; slot < plan->n_states; slot++)
    if (plan->places[slot] == surface->state)
      g_string_append_printf(line, "%s:", trace->arc->column_names[slot]);
  g_string_append_printf(line, "%s%s%s]", surface->roles & HY_ROLE_FLOW_SET ? "C" : "",
                         surface->roles & HY_ROLE_JUMP_SET ? "D" : "",
                         surface->roles & (HY_ROLE_SWITCH | HY_ROLE_KINK) ? "f" : "");
}

static void start(gpointer self) {
  show_point(self, "start");
}

static void decide(gpointer self, HyDecision decision) {
  static const char *const words[] = {
      [HY_DECISION_STOP] = "stop", [HY_DECISION_JUMP] = "jump", [HY_DECISION_FLOW] = "flow"};
  const HyTracer *trace = self;
  const HySolutionPoint *point = trace->point;
  GString *line = begin_line(trace, point->t.high, "decide");
  g_string_append_printf(line, " %s", words[decision]);
  for (guint i = 0; i < point->unsure->len; i++) {
    const HySurface *surface = g_ptr_array_index(point->unsure, i);
    const HyContact *contact = hy_point_contact(point, surface);
    if (!hy_level_is_edge(contact->level))
      continue;
    const double side = *hy_plan_level(point->plan, surface) - contact->level;
    add_surface(trace, line, surface);
    g_string_append(line, side > 0                                              ? "=above"
                          : side < 0                                            ? "=below"
                          : side != 0                                           ? "=nan"
                          : contact->is_sliding && decision == HY_DECISION_FLOW ? "=sliding"
                                                                                : "=on");
  }
  end_line(trace, line);
}

static void step(gpointer self, const HyStepper *stepper, double theta, gboolean stops) {
  HyTracer *trace = self;
  const char *method = stepper->is_euler ? "euler" : hy_option_word(HY_OPTION_METHOD, stepper->method);
  if (g_strcmp0(method, trace->method) != 0) {
    GString *line = begin_line(trace, stepper->step.t.high, "method");
    g_string_append_printf(line, " %s", trace->method = method);
    end_line(trace, line);
  }
  GString *line = begin_line(trace, stepper->step.t.high, "step");
  g_string_append_printf(line, " h=%s", HY_ROUNDED(stepper->step.h, 4));
  g_string_append_printf(line, " error=%s", HY_ROUNDED(stepper->error, 2));
  if (trace->arc->stats.rejected_steps > trace->n_rejected)
    g_string_append_printf(line, " rejected=%" G_GUINT64_FORMAT,
                           trace->arc->stats.rejected_steps - trace->n_rejected);
  trace->n_rejected = trace->arc->stats.rejected_steps;
  g_string_append(line, stepper->tolerance.is_noisy && stepper->tolerance.is_raised ? " floor" : "");
  g_string_append(line, stepper->tolerance.is_tightened ? " tightened" : "");
  if (stops)
    g_string_append_printf(line, " theta=%s", HY_ROUNDED(theta, 4));
  end_line(trace, line);
}

static void arrive(gpointer self, const HyCrossing *crossing) {
  static const char *const kinds[] = {[HY_CROSSING_ROOT] = "root",
                                      [HY_CROSSING_TOUCH] = "touch",
                                      [HY_CROSSING_LEAP] = "leap",
                                      [HY_CROSSING_SINGULAR] = "singular"};
  const HyTracer *trace = self;
  GString *line = begin_line(trace, trace->point->t.high, crossing != NULL ? "cross" : "pause");
  if (crossing != NULL) {
    const HyEventFunction *function = crossing->function;
    const gboolean stays =
        hy_point_contact(trace->point, function->surface)->level == function->level + function->side &&
        function->side != 0;
    add_surface(trace, line, function->surface);
    g_string_append_printf(line, " %s", stays ? "overshoot" : kinds[crossing->kind]);
  }
  add_state(trace, line);
  end_line(trace, line);
}

static void move(gpointer self, gboolean is_zeno_limit) {
  show_point(self, is_zeno_limit ? "limit" : "move");
}

static void end_jump(gpointer self, guint32 block) {
  const HyTracer *trace = self;
  GString *line = begin_line(trace, trace->point->t.high, "jump");
  g_string_append_printf(line, " block=%u", block + 1);
  add_state(trace, line);
  end_line(trace, line);
}

static void finish(gpointer self) {
  const HyTracer *trace = self;
  GString *line = begin_line(trace, trace->point->t.high, "end");
  g_string_append_printf(line, " %s", hy_cause_name(trace->status->cause));
  end_line(trace, line);
}

const HyObserverClass hy_trace_class = {.start = start,
                                        .decide = decide,
                                        .step = step,
                                        .arrive = arrive,
                                        .move = move,
                                        .end_jump = end_jump,
                                        .finish = finish};
