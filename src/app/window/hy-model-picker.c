#include "app/window/hy-model-picker.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-place-link.h"
#include "app/explore/hy-plot-area.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-thumbnail-job.h"
#include "model/hy-bundled.h"

#define MAX_RECENT_SHOWN 6

typedef struct {
  GtkWidget *child; /* of a group's flow box */
  GtkWidget *group;
  GtkPicture *picture; /* NULL for a recent file */
  char *target;        /* a bundled name, or a path */
  char *title;
  char *words; /* what a search looks in */
} Card;

struct _HyModelPicker {
  AdwWindow parent_instance;
  GtkSearchEntry *search;
  GtkStack *pages;
  GtkBox *groups;

  GArray *cards;
  HyJob *painter;
  guint painted; /* the card whose thumbnail is being made */
};

G_DEFINE_FINAL_TYPE(HyModelPicker, hy_model_picker, ADW_TYPE_WINDOW)

static Card *card_at(HyModelPicker *self, guint index) {
  return &g_array_index(self->cards, Card, index);
}

static void card_clear(gpointer data) {
  Card *card = data;
  g_free(card->target);
  g_free(card->title);
  g_free(card->words);
}

static void paint_next(HyModelPicker *self) {
  while (self->painted < self->cards->len && !card_at(self, self->painted)->picture)
    self->painted++;
  if (self->painted == self->cards->len)
    return;
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
  hy_job_submit(self->painter,
                hy_thumbnail_request_new(card_at(self, self->painted)->target, hy_plot_area_theme(), scale));
}

static void on_painted(gpointer data, gconstpointer input, gpointer surface, const GError *error) {
  HyModelPicker *self = data;
  int height = cairo_image_surface_get_height(surface), stride = cairo_image_surface_get_stride(surface);
  cairo_surface_flush(surface);
  g_autoptr(GBytes) pixels = g_bytes_new(cairo_image_surface_get_data(surface), (gsize)height * stride);
  g_autoptr(GdkTexture) texture = gdk_memory_texture_new(cairo_image_surface_get_width(surface), height,
                                                         GDK_MEMORY_DEFAULT, pixels, stride);
  gtk_picture_set_paintable(card_at(self, self->painted++)->picture, GDK_PAINTABLE(texture));
  paint_next(self);
}

/* The dialog goes first, since the action may ask a question of its own. */
static void leave_for(HyModelPicker *self, const char *action, GVariant *target) {
  GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));
  gtk_window_destroy(GTK_WINDOW(self));
  g_action_group_activate_action(G_ACTION_GROUP(parent), action, target);
}

static void choose(HyModelPicker *self, const Card *card) {
  if (card->picture)
    leave_for(self, "open-bundled", g_variant_new_string(card->target));
  else
    leave_for(self, "open-path", g_variant_new_bytestring(card->target));
}

static void on_card_activated(HyModelPicker *self, GtkWidget *child) {
  guint index = 0;
  while (card_at(self, index)->child != child)
    index++;
  choose(self, card_at(self, index));
}

/* The button's name is that of the parent's action. */
static void on_other_source(HyModelPicker *self, GtkWidget *button) {
  g_autofree char *action = g_strdup(gtk_widget_get_name(button));
  leave_for(self, action, NULL);
}

/* "buck" means the buck converter, and not a lesson that tells of a bucket. */
static int rate_match(const char *typed, const Card *card) {
  return g_ascii_strcasecmp(typed, card->target) == 0 ? 2 : g_str_match_string(typed, card->title, TRUE);
}

/* Returns the first of the best matches, or NULL. */
static const Card *filter_cards(HyModelPicker *self) {
  const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->search));
  const Card *first = NULL;
  gboolean group_has_match = FALSE;
  for (guint i = 0; i < self->cards->len; i++) {
    const Card *card = card_at(self, i);
    gboolean matches = g_str_match_string(typed, card->words, TRUE);
    group_has_match = matches || (group_has_match && card[-1].group == card->group);
    gtk_widget_set_visible(card->child, matches);
    gtk_widget_set_visible(card->group, group_has_match);
    if (matches && (!first || rate_match(typed, card) > rate_match(typed, first)))
      first = card;
  }
  gtk_stack_set_visible_child_name(self->pages, first ? "cards" : "nothing");
  return first;
}

static void on_search_changed(HyModelPicker *self) {
  filter_cards(self);
}

static void on_search_activated(HyModelPicker *self) {
  const Card *first = filter_cards(self);
  if (first)
    choose(self, first);
}

static GtkFlowBox *add_group(HyModelPicker *self, const char *title) {
  GtkBox *group = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
  GtkFlowBox *cards =
      g_object_new(GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode", GTK_SELECTION_NONE,
                   "column-spacing", 12, "row-spacing", 12, "halign", GTK_ALIGN_START, NULL);
  g_signal_connect_swapped(cards, "child-activated", G_CALLBACK(on_card_activated), self);
  gtk_box_append(group, GTK_WIDGET(hy_paragraph_new(title, "heading")));
  gtk_box_append(group, GTK_WIDGET(cards));
  gtk_box_append(self->groups, GTK_WIDGET(group));
  return cards;
}

static GtkWidget *card_text_new(const char *text, const char *style_class, int lines) {
  GtkLabel *label = hy_paragraph_new(text, style_class);
  gtk_label_set_lines(label, lines);
  gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
  return GTK_WIDGET(label);
}

/* Takes the card's strings. */
static void add_card(HyModelPicker *self, GtkFlowBox *cards, Card card, const char *title,
                     const char *detail) {
  g_autofree char *one_paragraph = g_strdelimit(g_strdup(detail), "\n", ' ');
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  gtk_widget_set_size_request(GTK_WIDGET(box), HY_THUMBNAIL_WIDTH, -1);
  if (card.picture) {
    GtkWidget *frame = gtk_overlay_new();
    gtk_widget_add_css_class(frame, "hy-thumbnail");
    gtk_widget_set_size_request(frame, -1, HY_THUMBNAIL_HEIGHT);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), GTK_WIDGET(card.picture));
    gtk_box_append(box, frame);
  }
  gtk_box_append(box, card_text_new(title, "hy-card-title", 2));
  gtk_box_append(box, card_text_new(one_paragraph, "hy-remark", card.picture ? 2 : 1));

  card.title = g_strdup(title);
  card.group = gtk_widget_get_parent(GTK_WIDGET(cards));
  card.child = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", box, "tooltip-text", detail, "overflow",
                            GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(card.child, "hy-card");
  hy_widget_set_name(card.child, "%s", title);
  gtk_flow_box_append(cards, card.child);
  g_array_append_val(self->cards, card);
}

static void add_recent(HyModelPicker *self, const char *const *paths) {
  GtkFlowBox *cards = *paths ? add_group(self, _("Recent")) : NULL;
  for (guint i = 0; i < MAX_RECENT_SHOWN && paths[i]; i++) {
    g_autofree char *name = g_filename_display_basename(paths[i]);
    g_autofree char *folder = hy_folder_for_display(paths[i]);
    add_card(self, cards, (Card){.target = g_strdup(paths[i]), .words = g_filename_display_name(paths[i])},
             name, folder);
  }
}

/* What a newcomer should see first leads. */
static const char *const known_groups[] = {
    NC_("group of models", "Lessons"), NC_("group of models", "Zeno and sliding"),
    NC_("group of models", "Mechanics"), NC_("group of models", "Biology"),
    NC_("group of models", "Control")};

static const char *group_title_of(const HyBundledModel *model) {
  return *model->group ? g_dpgettext2(GETTEXT_PACKAGE, "group of models", model->group) : _("Other Models");
}

static int rank_of(const HyBundledModel *model) {
  int rank = 0;
  while (rank < (int)G_N_ELEMENTS(known_groups) && !g_str_equal(known_groups[rank], model->group))
    rank++;
  return rank;
}

static int compare_ranks(gconstpointer a, gconstpointer b) {
  return rank_of(*(const HyBundledModel *const *)a) - rank_of(*(const HyBundledModel *const *)b);
}

static void add_bundled(HyModelPicker *self) {
  g_autoptr(GPtrArray) models = hy_bundled_list();
  g_ptr_array_sort(models, compare_ranks);
  GtkFlowBox *cards = NULL;
  const char *group = NULL;
  for (guint i = 0; i < models->len; i++) {
    const HyBundledModel *model = models->pdata[i];
    if (g_strcmp0(group, model->group) != 0)
      cards = add_group(self, group_title_of(model));
    group = model->group;
    Card card = {
        .picture = GTK_PICTURE(gtk_picture_new()),
        .target = g_strdup(model->name),
        .words = g_strjoin(" ", model->name, model->title, model->group, group_title_of(model),
                           model->description, NULL),
    };
    add_card(self, cards, card, model->title, model->description);
  }
}

void hy_model_picker_present(GtkWindow *parent, const char *const *recent_paths) {
  HyModelPicker *self = g_object_new(HY_TYPE_MODEL_PICKER, NULL);
  add_recent(self, recent_paths);
  add_bundled(self);
  hy_present_large(GTK_WINDOW(self), parent);
  paint_next(self);
}

static void hy_model_picker_dispose(GObject *object) {
  HyModelPicker *self = HY_MODEL_PICKER(object);
  g_clear_pointer(&self->painter, hy_job_free);
  G_OBJECT_CLASS(hy_model_picker_parent_class)->dispose(object);
}

static void hy_model_picker_finalize(GObject *object) {
  g_array_unref(HY_MODEL_PICKER(object)->cards);
  G_OBJECT_CLASS(hy_model_picker_parent_class)->finalize(object);
}

static void hy_model_picker_class_init(HyModelPickerClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_model_picker_dispose;
  G_OBJECT_CLASS(class)->finalize = hy_model_picker_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/model-picker.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyModelPicker, search);
  gtk_widget_class_bind_template_child(widget_class, HyModelPicker, pages);
  gtk_widget_class_bind_template_child(widget_class, HyModelPicker, groups);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_other_source);
  gtk_widget_class_bind_template_callback(widget_class, gtk_window_close);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void hy_model_picker_init(HyModelPicker *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->cards = g_array_new(FALSE, FALSE, sizeof(Card));
  g_array_set_clear_func(self->cards, card_clear);
  self->painter = hy_job_new(&hy_thumbnail_job, (HyJobListener){self, on_painted});
  gtk_search_entry_set_key_capture_widget(self->search, GTK_WIDGET(self));
}
