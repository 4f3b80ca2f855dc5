#include "app/teach/hy-playback-bar.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/document/hy-lesson-state.h"
#include "app/document/hy-view-keys.h"
#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "playback/hy-timeline.h"

/* In the order of the template's list. */
static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4};
/* After a stall, playback goes on from where it was and does not leap. */
#define LONGEST_FRAME 0.25

struct _HyPlaybackBar {
  AdwBin parent_instance;
  HyDocument *document;
  GtkButton *play;
  GtkToggleButton *grow;
  GtkLabel *readout;
  GtkDropDown *speed;
  GtkAdjustment *position; /* a share of the duration */

  HyArc *whole, *arc;   /* or NULL: the solution, and the part of it that is not withheld */
  HyTimeline *timeline; /* made when it is first needed */
  double seconds;
  HyHybridTime moment; /* that of `seconds`, which says more during the wait before a jump */
  guint tick;
  gint64 last_frame;
};

G_DEFINE_FINAL_TYPE(HyPlaybackBar, hy_playback_bar, ADW_TYPE_BIN)

static HyArc *playable_arc(HyPlaybackBar *self) {
  return self->arc != NULL && self->arc->n_rows > 1 ? self->arc : NULL;
}

/* Of the whole solution, so that it plays at one pace before and after a reveal. */
static HyTimeline *timeline(HyPlaybackBar *self) {
  if (self->timeline == NULL)
    self->timeline = hy_timeline_new(self->whole);
  return self->timeline;
}

static HyHybridTime end_of(const HyArc *arc) {
  return (HyHybridTime){hy_arc_t(arc, arc->n_rows - 1), hy_arc_j(arc, arc->n_rows - 1)};
}

static double duration(HyPlaybackBar *self) {
  return self->arc == self->whole ? hy_timeline_duration(timeline(self))
                                  : hy_timeline_seconds(timeline(self), end_of(self->arc));
}

static gboolean get_moment(HyPlaybackBar *self, HyHybridTime *moment) {
  *moment = (HyHybridTime){-INFINITY, 0};
  gboolean is_set = hy_document_get_cursor_of(self->document, HY_CURSOR_PLAYBACK, &moment->t, &moment->j);
  *moment = hy_moment_on_arc(playable_arc(self), *moment);
  return is_set;
}

static void show_readout(HyPlaybackBar *self, const HyArc *arc, HyHybridTime moment) {
  /* A paused readout tells one jump from the next, however close to a Zeno point. */
  double scale = hy_arc_t(arc, arc->n_rows - 1) - hy_arc_t(arc, 0);
  double flow = hy_moment_flow_length(arc, moment);
  scale = self->tick == 0 && flow > 0 ? fmin(scale / 100, flow) : scale / 100;
  int decimals = scale > 0 ? (int)CLAMP(ceil(-log10(scale)) + 1, 0, 14) : 0;
  char format[16], t[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(format, sizeof format, fabs(moment.t) < 1e12 ? "%%.%df" : "%%.%de", MAX(decimals, 2));
  g_autofree char *markup = g_strdup_printf("<i>t</i> = %s   <i>j</i> = %.0f",
                                            g_ascii_formatd(t, sizeof t, format, moment.t), moment.j);
  /* A slider's drag gives a new solution for each frame, and each new text lays the window out again. */
  if (!g_str_equal(markup, gtk_label_get_label(self->readout)))
    gtk_label_set_markup(self->readout, markup);
}

static void on_scrubbed(HyPlaybackBar *self);

static void show_position(HyPlaybackBar *self) {
  const HyArc *arc = playable_arc(self);
  HyHybridTime moment;
  double share = 0;
  if (arc != NULL && get_moment(self, &moment) && duration(self) > 0)
    share = self->seconds / duration(self);
  if (arc != NULL)
    show_readout(self, arc, moment);
  else
    gtk_label_set_text(self->readout, "");
  g_signal_handlers_block_by_func(self->position, on_scrubbed, self);
  gtk_adjustment_set_value(self->position, share);
  g_signal_handlers_unblock_by_func(self->position, on_scrubbed, self);
}

static void go_to(HyPlaybackBar *self, HyHybridTime moment, double seconds) {
  self->seconds = seconds;
  self->moment = moment;
  hy_document_set_cursor(self->document, HY_CURSOR_PLAYBACK, moment.t, moment.j);
  show_position(self);
}

static void go_to_moment(HyPlaybackBar *self, HyHybridTime moment) {
  go_to(self, moment, hy_timeline_seconds(timeline(self), moment));
}

static void go_to_seconds(HyPlaybackBar *self, double seconds) {
  if (seconds < duration(self))
    go_to(self, hy_timeline_moment(timeline(self), seconds), seconds);
  else
    go_to(self, end_of(self->arc), duration(self));
}

static void show_whether_playing(HyPlaybackBar *self) {
  const char *name = self->tick != 0 ? _("Pause") : _("Play");
  gtk_button_set_icon_name(self->play, self->tick != 0 ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), name);
  hy_widget_set_name(self->play, "%s", name);
}

static void pause_playback(HyPlaybackBar *self) {
  if (self->tick == 0)
    return;
  gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
  self->tick = 0;
  show_whether_playing(self);
  show_position(self);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  HyPlaybackBar *self = HY_PLAYBACK_BAR(widget);
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  double elapsed = self->last_frame != 0 ? fmin((now - self->last_frame) / 1e6, LONGEST_FRAME) : 0;
  self->last_frame = now;
  go_to_seconds(self, self->seconds + elapsed * speeds[gtk_drop_down_get_selected(self->speed)]);
  if (self->seconds >= duration(self))
    pause_playback(self);
  return G_SOURCE_CONTINUE;
}

static void on_play(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HyPlaybackBar *self = data;
  HyHybridTime moment;
  if (self->tick != 0 || playable_arc(self) == NULL) {
    pause_playback(self);
    return;
  }
  self->last_frame = 0;
  self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
  show_whether_playing(self);
  if (!get_moment(self, &moment) || self->seconds >= duration(self))
    go_to_seconds(self, 0);
}

static void on_rewind(GSimpleAction *action, GVariant *parameter, gpointer data) {
  hy_document_clear_cursor(HY_PLAYBACK_BAR(data)->document, HY_CURSOR_PLAYBACK);
}

static void on_step(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HyPlaybackBar *self = data;
  const HyArc *arc = playable_arc(self);
  if (arc == NULL)
    return;
  pause_playback(self);
  HyHybridTime moment;
  get_moment(self, &moment);
  HyHybridTime next =
      hy_moment_step(arc, moment, g_str_equal(g_action_get_name(G_ACTION(action)), "next-jump"));
  go_to_moment(self, next);
  if (arc->cause == HY_CAUSE_ZENO && next.j == moment.j && next.j == hy_arc_j(arc, arc->n_rows - 1))
    hy_toast(GTK_WIDGET(self), "%s", _("This is the last jump computed. Infinitely many follow."));
}

static void on_scrubbed(HyPlaybackBar *self) {
  if (playable_arc(self) != NULL)
    go_to_seconds(self, gtk_adjustment_get_value(self->position) * duration(self));
}

/* A lesson has put the cursor somewhere or taken it away, or only the pointer's has moved. */
static void on_cursor_changed(HyPlaybackBar *self) {
  HyHybridTime moment;
  if (!hy_document_get_cursor_of(self->document, HY_CURSOR_PLAYBACK, &moment.t, &moment.j)) {
    self->moment.t = NAN;
    pause_playback(self);
    show_position(self);
  } else if (playable_arc(self) != NULL && (moment.t != self->moment.t || moment.j != self->moment.j)) {
    self->moment = moment;
    self->seconds = hy_timeline_seconds(timeline(self), hy_moment_on_arc(playable_arc(self), moment));
    show_position(self);
  }
}

static gboolean is_at_end(HyPlaybackBar *self) {
  HyHybridTime moment;
  return playable_arc(self) != NULL && get_moment(self, &moment) && self->seconds >= duration(self);
}

static void take_solution(HyPlaybackBar *self) {
  /* A curve that has been drawn to its end stays whole, however a slider lengthens it. */
  gboolean stays_at_end = gtk_toggle_button_get_active(self->grow) && is_at_end(self);
  const HySolution *solution = hy_document_get_solution(self->document);
  HyWithheld withheld = hy_lesson_state_get_withheld(hy_lesson_state_of(self->document));
  g_clear_pointer(&self->timeline, hy_timeline_free);
  g_clear_pointer(&self->whole, hy_arc_unref);
  g_clear_pointer(&self->arc, hy_arc_unref);
  self->whole = solution != NULL ? hy_arc_ref(solution->arc) : NULL;
  self->arc = solution != NULL ? hy_arc_withhold(solution->arc, withheld, NULL) : NULL;
  gtk_widget_set_sensitive(GTK_WIDGET(self), playable_arc(self) != NULL);
  HyHybridTime moment;
  if (playable_arc(self) == NULL)
    pause_playback(self);
  else if (stays_at_end)
    go_to_seconds(self, duration(self));
  else if (get_moment(self, &moment))
    go_to_moment(self, moment);
  show_position(self);
}

static gboolean view_grows(HyPlaybackBar *self) {
  g_autoptr(HyView) view = hy_keys_parse(self->document);
  return view->grow;
}

static void show_whether_growing(HyPlaybackBar *self) {
  gtk_toggle_button_set_active(self->grow, view_grows(self));
}

static void on_grow_toggled(HyPlaybackBar *self) {
  gboolean grows = gtk_toggle_button_get_active(self->grow);
  if (grows != view_grows(self))
    hy_key_set_flag(self->document, "grow", grows, FALSE);
}

void hy_playback_bar_add_actions(HyPlaybackBar *self, GActionMap *window) {
  static const GActionEntry entries[] = {
      {"play", on_play}, {"rewind", on_rewind}, {"previous-jump", on_step}, {"next-jump", on_step}};
  g_action_map_add_action_entries(window, entries, G_N_ELEMENTS(entries), self);
}

const HyShortcut *hy_playback_bar_shortcuts(void) {
  static const HyShortcut shortcuts[] = {
      {N_("Teaching"), N_("Play or pause"), "F5", "win.play"},
      {N_("Teaching"), N_("Stop and go back to the start"), "<Shift>F5", "win.rewind"},
      {N_("Teaching"), N_("Step to the next jump"), HY_PRIMARY "period", "win.next-jump"},
      {N_("Teaching"), N_("Step to the previous jump"), HY_PRIMARY "comma", "win.previous-jump"},
      {NULL},
  };
  return shortcuts;
}

static void hy_playback_bar_finalize(GObject *object) {
  HyPlaybackBar *self = HY_PLAYBACK_BAR(object);
  g_clear_pointer(&self->timeline, hy_timeline_free);
  g_clear_pointer(&self->whole, hy_arc_unref);
  g_clear_pointer(&self->arc, hy_arc_unref);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_playback_bar_parent_class)->finalize(object);
}

static void hy_playback_bar_class_init(HyPlaybackBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_playback_bar_finalize;
  gtk_widget_class_set_css_name(widget_class, "playbackbar");
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("teach/playback-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyPlaybackBar, play);
  gtk_widget_class_bind_template_child(widget_class, HyPlaybackBar, grow);
  gtk_widget_class_bind_template_child(widget_class, HyPlaybackBar, readout);
  gtk_widget_class_bind_template_child(widget_class, HyPlaybackBar, speed);
  gtk_widget_class_bind_template_child(widget_class, HyPlaybackBar, position);
  gtk_widget_class_bind_template_callback(widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback(widget_class, on_grow_toggled);
}

static void hy_playback_bar_init(HyPlaybackBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  show_whether_playing(self);
}

GtkWidget *hy_playback_bar_new(HyDocument *document) {
  HyPlaybackBar *self = g_object_new(HY_TYPE_PLAYBACK_BAR, NULL);
  self->document = g_object_ref(document);
  static const HyHandler handlers[] = {
      {"solution-changed", G_CALLBACK(take_solution)},
      {"view-changed::withhold", G_CALLBACK(take_solution)},
      {"view-changed::grow", G_CALLBACK(show_whether_growing)},
      {"cursor-changed", G_CALLBACK(on_cursor_changed)},
      {NULL},
  };
  hy_connect_all(document, handlers, self);
  take_solution(self);
  return GTK_WIDGET(self);
}
