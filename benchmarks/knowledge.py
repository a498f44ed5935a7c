"""What BERT knows of the slots of a sample of each training set, and how many are titles."""

import random

from benchmarks.corpora import read_corpus
from benchmarks.runs import arguments, show
from keras_nlu.analysis import match_titles, probe_slots


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sample", type=int, default=500, help="utterances to probe")
    parser.add_argument("--titles", help="a file with a title on each line")
    options = parser.parse_args()
    for corpus in ("atis", "snips"):
        train = read_corpus(options.data, corpus).train
        ranks = probe_slots(random.Random(0).sample(list(train), min(options.sample, len(train))))
        show(corpus=corpus, mrr=ranks.overall, **ranks.by_slot)
        if options.titles:
            show(corpus=corpus, titles=match_titles(train, options.titles).overall)


if __name__ == "__main__":
    main()
