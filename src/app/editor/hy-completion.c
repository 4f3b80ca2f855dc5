#include "app/editor/hy-completion.h"

#include <glib/gi18n-lib.h>

#include "eval/hy-call.h"

#define MAX_PROPOSALS 60
/* Unasked, nothing is offered for fewer letters: most states have one. */
#define MIN_LETTERS 2

#define HY_TYPE_PROPOSAL (hy_proposal_get_type())
G_DECLARE_FINAL_TYPE(HyProposal, hy_proposal, HY, PROPOSAL, GObject)

struct _HyProposal {
  GObject parent_instance;
  char *word, *shown, *help;
};

G_DEFINE_FINAL_TYPE_WITH_CODE(HyProposal, hy_proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void hy_proposal_finalize(GObject *object) {
  HyProposal *self = HY_PROPOSAL(object);
  g_free(self->word);
  g_free(self->shown);
  g_free(self->help);
  G_OBJECT_CLASS(hy_proposal_parent_class)->finalize(object);
}

static void hy_proposal_class_init(HyProposalClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_proposal_finalize;
}

static void hy_proposal_init(HyProposal *self) {}

struct _HyCompletion {
  GObject parent_instance;
  HyDocument *document; /* weak */
};

static void provider_init(GtkSourceCompletionProviderInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(HyCompletion, hy_completion, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER, provider_init))

typedef struct {
  const char *typed;
  GPtrArray *proposals;
  gboolean is_complete; /* what is typed is a word already */
} Offer;

/* `arguments` and `help` may be NULL. A word that is offered already hides a later one. */
static void propose(Offer *offer, const char *word, const char *arguments, const char *help) {
  offer->is_complete |= g_str_equal(word, offer->typed);
  if (g_ascii_strncasecmp(word, offer->typed, strlen(offer->typed)) != 0 ||
      offer->proposals->len == MAX_PROPOSALS)
    return;
  for (guint i = 0; i < offer->proposals->len; i++)
    if (g_str_equal(HY_PROPOSAL(offer->proposals->pdata[i])->word, word))
      return;
  HyProposal *proposal = g_object_new(HY_TYPE_PROPOSAL, NULL);
  proposal->word = g_strdup(word);
  proposal->shown =
      arguments != NULL && *arguments != '\0' ? g_strdup_printf("%s(%s)", word, arguments) : g_strdup(word);
  proposal->help = g_strdup(help);
  g_ptr_array_add(offer->proposals, proposal);
}

static void propose_own_names(Offer *offer, const HyModel *model) {
  const char *kinds[] = {[HY_NAME_PARAMETER] = _("Parameter"),
                         [HY_NAME_STATE] = _("State"),
                         [HY_NAME_OUTPUT] = _("Output"),
                         [HY_NAME_DEFINITION] = _("Definition"),
                         [HY_NAME_FUNCTION] = _("Function")};
  g_autoptr(GArray) names = hy_model_names(model);
  for (guint i = 0; i < names->len; i++) {
    const HyName *name = &g_array_index(names, HyName, i);
    propose(offer, name->name, NULL, name->label != NULL ? name->label : kinds[name->kind]);
  }
}

static void propose_options(Offer *offer) {
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    propose(offer, hy_option_name(option), NULL, NULL);
}

static void propose_language(Offer *offer) {
  static const char *const shapes[][2] = {
      {"arrow", "x, y, dx, dy"}, {"axis", "[left, right, bottom, top]"}, {"circle", "x, y, radius"},
      {"line", "xs, ys"},        {"rectangle", "x, y, width, height"},   {"text", "x, y, format, …"},
      {"trail", "x, y"}};
  for (const char *const *keyword = hy_model_keywords(); *keyword != NULL; keyword++)
    propose(offer, *keyword, NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(shapes); i++)
    propose(offer, shapes[i][0], shapes[i][1], _("In a scene"));
  for (const HyBuiltin *builtin = hy_model_builtins; builtin->name != NULL; builtin++)
    propose(offer, builtin->name, builtin->parameters, _(builtin->help));
  guint count;
  const HyBuiltin *builtins = hy_builtins(&count);
  for (guint i = 0; i < count; i++)
    if (builtins[i].help != NULL)
      propose(offer, builtins[i].name, builtins[i].parameters, _(builtins[i].help));
}

static gboolean is_in_prose(GtkSourceBuffer *buffer, GtkTextIter place) {
  GtkTextIter start = place;
  gtk_text_iter_set_line_offset(&start, 0);
  gtk_source_buffer_ensure_highlight(buffer, &start, &place);
  return gtk_text_iter_backward_char(&place) &&
         (gtk_source_buffer_iter_has_context_class(buffer, &place, "comment") ||
          gtk_source_buffer_iter_has_context_class(buffer, &place, "string"));
}

static void fill(HyCompletion *self, GtkSourceCompletionContext *context, GListStore *store) {
  g_autofree char *typed = gtk_source_completion_context_get_word(context);
  g_autoptr(GPtrArray) proposals = g_ptr_array_new_with_free_func(g_object_unref);
  Offer offer = {typed, proposals};
  gboolean was_asked = gtk_source_completion_context_get_activation(context) ==
                       GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
  GtkTextIter start, end;
  if (gtk_source_completion_context_get_bounds(context, &start, &end) &&
      (was_asked || (g_utf8_strlen(typed, -1) >= MIN_LETTERS &&
                     !is_in_prose(gtk_source_completion_context_get_buffer(context), end)))) {
    GtkTextIter line = start;
    gtk_text_iter_set_line_offset(&line, 0);
    g_autofree char *before = g_strstrip(gtk_text_iter_get_text(&line, &start));
    const HyModel *model = self->document != NULL ? hy_document_get_model(self->document) : NULL;
    if (g_str_equal(before, "option")) {
      propose_options(&offer);
    } else if (was_asked ||
               !g_strv_contains(
                   (const char *const[]){"param", "state", "output", "jump", "flow", "step", NULL}, before)) {
      if (model != NULL)
        propose_own_names(&offer, model);
      propose_language(&offer);
    }
  }
  g_list_store_splice(store, 0, g_list_model_get_n_items(G_LIST_MODEL(store)), proposals->pdata,
                      offer.is_complete && !was_asked ? 0 : proposals->len);
}

static GListModel *populate(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                            GError **error) {
  GListStore *store = g_list_store_new(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL);
  fill(HY_COMPLETION(provider), context, store);
  return G_LIST_MODEL(store);
}

static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GListModel *model) {
  fill(HY_COMPLETION(provider), context, G_LIST_STORE(model));
}

static void display(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *item, GtkSourceCompletionCell *cell) {
  GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column(cell);
  HyProposal *proposal = HY_PROPOSAL(item);
  gtk_source_completion_cell_set_text(cell, column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT
                                                ? proposal->shown
                                            : column == GTK_SOURCE_COMPLETION_COLUMN_AFTER ? proposal->help
                                                                                           : NULL);
}

static void activate(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *item) {
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));
  GtkTextIter start, end;
  if (!gtk_source_completion_context_get_bounds(context, &start, &end))
    return;
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, HY_PROPOSAL(item)->word, -1);
  gtk_text_buffer_end_user_action(buffer);
}

static void provider_init(GtkSourceCompletionProviderInterface *iface) {
  iface->populate = populate;
  iface->refilter = refilter;
  iface->display = display;
  iface->activate = activate;
}

static void hy_completion_finalize(GObject *object) {
  g_clear_weak_pointer(&HY_COMPLETION(object)->document);
  G_OBJECT_CLASS(hy_completion_parent_class)->finalize(object);
}

static void hy_completion_class_init(HyCompletionClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_completion_finalize;
}

static void hy_completion_init(HyCompletion *self) {}

HyCompletion *hy_completion_new(HyDocument *document) {
  HyCompletion *self = g_object_new(HY_TYPE_COMPLETION, NULL);
  g_set_weak_pointer(&self->document, document);
  return self;
}
