# `./dev pot` writes the template, from all the sources that it finds.
translations = i18n.gettext('hyarc')[0]
