title: spacy-paraphrase
description: >-
  Build a paraphrase collection from parallel and monolingual text, and generate candidates for a paraphrase
  corpus. Change a variable after the folder, as in `spacy project run build . --vars.text my.en`.

vars:
  # The `build` workflow. The defaults are the demo corpus, which is model-written.
  lang: en
  pivot: fr
  text: assets/demo.en
  translation: assets/demo.fr
  mono: assets/demo-mono.en
  config: configs/default.cfg
  collection: collections/demo
  model: en_core_web_sm
  build: >-
    --lang ${vars.lang} --bitext '${vars.pivot}=${vars.text},${vars.translation}'
    --mono '${vars.mono}' --config '${vars.config}' '${vars.collection}'

  # The `europarl` and `curves` workflows. Point these at local copies, or fetch the extra assets.
  europarl_en: assets/downloads/europarl-v7.fr-en.en
  europarl_fr: assets/downloads/europarl-v7.fr-en.fr
  europarl_mono: assets/downloads/giga-fren.release2.fixed.en.gz
  europarl: --bitext 'fr=${vars.europarl_en},${vars.europarl_fr}' --mono '${vars.europarl_mono}'

  # Remaking what the package ships. `data` holds corpora/ and gold/, and `wordnet` is WordNet 3.0's dict.
  bundle_mono: assets/downloads/ungdc.en
  data: assets/downloads
  wordnet: /usr/share/wordnet

  # The `candidates` workflow, and the commands that use a collection.
  sentences: assets/demo-mono.en
  train: assets/demo-mono.en
  format: tsv

directories: [assets/downloads, collections, output]

assets:
  - dest: assets/demo.en
    description: English side of the demo bitext (model-written).
  - dest: assets/demo.fr
    description: French side of the demo bitext (model-written).
  - dest: assets/demo-mono.en
    description: Monolingual text for the demo (model-written).
  - dest: assets/downloads/fr-en.tgz
    url: https://www.statmt.org/europarl/v7/fr-en.tgz
    description: Europarl French-English, release 7 (Koehn 2005). The paper used release 6.
    extra: true
  - dest: assets/downloads/training-giga-fren.tar
    url: https://www.statmt.org/wmt10/training-giga-fren.tar
    description: The 10^9 French-English corpus, whose English side is the paper's monolingual text.
    extra: true

workflows:
  demo: [tokenize, align, phrases, seeds, contexts, patterns, harvest, write, show]
  build: [tokenize, align, phrases, seeds, contexts, patterns, harvest, write, report]
  europarl: [build-europarl]
  curves: [draw-curves]
  bundle: [build-for-bundle, prune-bundle]
  candidates: [generate, add-to-study]

commands:
  # spaCy would read each corpus whole into memory to see whether it changed. So this step always runs: it
  # checks the corpora itself, and its small receipt tells the later steps.
  - name: tokenize
    help: Read and tokenise the corpora.
    script: ["python -m spacy_paraphrase step tokenize ${vars.build}"]
    outputs: ["${vars.collection}.work/tokenize.json"]
    no_skip: true

  - name: align
    help: Align the words of the bitexts.
    script: ["python -m spacy_paraphrase step align ${vars.build}"]
    deps: ["${vars.collection}.work/tokenize.json", "${vars.config}"]
    outputs: ["${vars.collection}.work/align.json"]

  - name: phrases
    help: Extract and prune phrase pairs.
    script: ["python -m spacy_paraphrase step phrases ${vars.build}"]
    deps: ["${vars.collection}.work/align.json", "${vars.config}"]
    outputs: ["${vars.collection}.work/phrases.json"]

  - name: seeds
    help: Pivot and filter seed paraphrases.
    script: ["python -m spacy_paraphrase step seeds ${vars.build}"]
    deps: ["${vars.collection}.work/phrases.json", "${vars.config}"]
    outputs: ["${vars.collection}.work/seeds.json"]

  - name: contexts
    help: Compare the seeds' contexts.
    script: ["python -m spacy_paraphrase step contexts ${vars.build}"]
    deps: ["${vars.collection}.work/seeds.json", "${vars.collection}.work/tokenize.json", "${vars.config}"]
    outputs: ["${vars.collection}.work/contexts.json"]

  - name: patterns
    help: Generalise the seeds to patterns.
    script: ["python -m spacy_paraphrase step patterns ${vars.build}"]
    deps: ["${vars.collection}.work/contexts.json", "${vars.config}"]
    outputs: ["${vars.collection}.work/patterns.json"]

  - name: harvest
    help: Find new pairs in the monolingual text.
    script: ["python -m spacy_paraphrase step harvest ${vars.build}"]
    deps: ["${vars.collection}.work/patterns.json", "${vars.config}"]
    outputs: ["${vars.collection}.work/harvest.json"]

  - name: write
    help: Publish the collection.
    script: ["python -m spacy_paraphrase step write ${vars.build}"]
    deps: ["${vars.collection}.work/harvest.json", "${vars.config}"]
    outputs: ["${vars.collection}/manifest.json"]

  - name: show
    help: Print paraphrases from the collection.
    script:
      - >-
        python -m spacy_paraphrase suggest --collection '${vars.collection}' --model '${vars.model}'
        'We have put off the meeting because they want to buy a big house.'
      - python -m spacy_paraphrase lookup 'arrival date' --collection '${vars.collection}'
    deps: ["${vars.collection}/manifest.json"]
    no_skip: true

  - name: report
    help: Write a page of figures on the collection.
    script: ["python -m spacy_paraphrase report '${vars.collection}' --output output/report.html"]
    deps: ["${vars.collection}/manifest.json"]
    outputs: [output/report.html]

  - name: suggest
    help: Write the collection's proposals for a text.
    script:
      - >-
        python -m spacy_paraphrase suggest --input '${vars.sentences}' --collection '${vars.collection}'
        --model '${vars.model}' --json --output output/proposals.jsonl
    deps: ["${vars.collection}/manifest.json", "${vars.sentences}"]
    outputs: [output/proposals.jsonl]

  - name: augment
    help: Write variants of training data with the collection, for `spacy train`.
    script:
      - >-
        python -m spacy_paraphrase augment '${vars.train}' output/augmented.spacy --keep-originals
        --collection '${vars.collection}' --model '${vars.model}'
    deps: ["${vars.collection}/manifest.json", "${vars.train}"]
    outputs: [output/augmented.spacy]

  - name: export
    help: Write the collection as a table for another tool.
    script:
      - >-
        python -m spacy_paraphrase export '${vars.collection}' --format '${vars.format}'
        --output 'output/paraphrases.${vars.format}'
    deps: ["${vars.collection}/manifest.json"]
    outputs: ["output/paraphrases.${vars.format}"]

  - name: unpack
    help: Unpack the corpora that `spacy project assets --extra` downloads.
    script:
      - tar -xf assets/downloads/fr-en.tgz -C assets/downloads
      - tar -xf assets/downloads/training-giga-fren.tar -C assets/downloads
    no_skip: true

  - name: build-europarl
    help: Build a collection in the 2012 paper's Europarl setting.
    script:
      - python -m spacy_paraphrase build collections/europarl ${vars.europarl} --config configs/paper.cfg
    outputs: [collections/europarl/manifest.json]
    no_skip: true

  - name: draw-curves
    help: Draw the paper's learning curves over the amount of bilingual and of monolingual text.
    script:
      - >-
        python -m spacy_paraphrase curves ${vars.europarl} --config configs/paper.cfg
        --work collections/curves.work --output output/curves.html
    outputs: [output/curves.html]
    no_skip: true

  - name: build-for-bundle
    help: Build the full collection behind the bundled one, from corpora whose terms let us ship it.
    script:
      - >-
        python -m spacy_paraphrase build collections/full --bitext 'fr=${vars.europarl_en},${vars.europarl_fr}'
        --mono '${vars.bundle_mono}' --config configs/bundle.cfg
    outputs: [collections/full/manifest.json]
    no_skip: true

  - name: prune-bundle
    help: Prune it to the pairs that the ranker could propose, into the package.
    script:
      - >-
        python -m spacy_paraphrase evaluate bundle collections/full spacy_paraphrase/lang/en/collection
        --credits spacy_paraphrase/lang/en/ranking/corpora.txt
    deps: [collections/full/manifest.json, spacy_paraphrase/lang/en/ranking/ranker.json]
    outputs: [spacy_paraphrase/lang/en/collection/manifest.json]

  - name: fit-ranker
    help: Fit the shipped ranker on gold data and our model-labelled substitutions. Prune the bundle again after.
    script:
      - >-
        python -m spacy_paraphrase evaluate fit --gold '${vars.data}/gold' --corpora '${vars.data}'
        --labels benchmarks/labels/substitutions-training.tsv --scorer neural
        --output spacy_paraphrase/lang/en/ranking/ranker.json
    no_skip: true

  - name: digest-wordnet
    help: Remake the digest of WordNet that English ranking uses.
    script:
      - >-
        python -m spacy_paraphrase evaluate wordnet '${vars.wordnet}'
        spacy_paraphrase/lang/en/ranking/wordnet.tsv.gz
    no_skip: true

  - name: derive-morphology
    help: Remake the English inflection table. Needs the `lexicons` dependency group.
    script: [python -m spacy_paraphrase.lang.en.morphology.derive]
    no_skip: true

  - name: generate
    help: Write every candidate of the paraphrase classes in a text.
    script:
      - >-
        python -m spacy_paraphrase generate --input '${vars.sentences}' --model '${vars.model}'
        --output output/candidates.jsonl
    deps: ["${vars.sentences}"]
    outputs: [output/candidates.jsonl]

  - name: add-to-study
    help: Add the candidates to a study, for `spacy-paraphrase judge serve output/study.db`.
    script: ["python -m spacy_paraphrase judge add output/study.db output/candidates.jsonl --sources '${vars.sentences}'"]
    deps: [output/candidates.jsonl]
    no_skip: true

  - name: extract
    help: List the words that extraction patterns find in a text and that the lexicons lack.
    script:
      - >-
        python -m spacy_paraphrase classes extract --input '${vars.sentences}' --model '${vars.model}'
        --missing --output output/missing-words.tsv
    deps: ["${vars.sentences}"]
    outputs: [output/missing-words.tsv]
