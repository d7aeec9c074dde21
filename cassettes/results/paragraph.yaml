loopcheck: 1
id: results/paragraph
title: A tool returns a few hundred characters
tier: spec
since: 3
why: >-
  A preview that was made for the user's screen goes to the model in place of the result.
source: synthetic
tools:
  - {name: find_recipe}
  - name: read_recipe
    returns: >-
      Soak the beans overnight in plenty of cold water. Drain them, cover them again, and simmer
      them with a bay leaf until they are soft. Meanwhile fry two onions slowly in olive oil, add
      garlic and smoked paprika, and stir in a tin of tomatoes. Tip the beans into the pan with a
      ladle of their broth, and bake everything for forty minutes under a layer of breadcrumbs.
      Let the dish stand while you slice a loaf and wash some bitter leaves. Salt it only at the
      very end, or the skins will stay tough.
turns:
  - calls: [{name: find_recipe}]
  - calls: [{name: read_recipe}]
  - say: Salt the beans last.
