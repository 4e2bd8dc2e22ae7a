import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, pair_confusion_matrix, v_measure_score

import wsi_explorer as wsi
from wsi_explorer.arrays import groups
from wsi_explorer.evaluation.scores import omega

LABELLINGS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=25)


def key(labels, word="w.n"):
    """A usage for each item. Several letters are several labels, and "-" is none."""
    return {word: {str(i): dict.fromkeys(str(each).strip("-"), 1.0) for i, each in enumerate(labels)}}


def test_table_10_1():
    scores = wsi.score(key("kkmkkmk"), key("aabacbc"))
    assert scores["paired_f"] == pytest.approx(10 / 16)
    assert [scores[name] for name in ("purity", "accuracy")] == pytest.approx([5 / 7, 5 / 7])
    assert scores["f_score"] == pytest.approx((3 * 6 / 8 + 2 + 2 * 4 / 7) / 7)
    assert scores["entropy"] == pytest.approx(5 / 7 * -(0.6 * np.log(0.6) + 0.4 * np.log(0.4)) / np.log(3))
    assert set(scores.baselines) == {"one cluster", "one per usage", "random 4"}


@given(LABELLINGS)
def test_against_scikit_learn(pairs):
    gold, found = np.array(pairs).T
    scores, (_, claimed), (missed, right) = (
        wsi.score(key(found), key(gold), "semeval2007"),
        *pair_confusion_matrix(gold, found),
    )
    assert scores["v_measure"] == pytest.approx(v_measure_score(gold, found), abs=1e-9)
    assert scores["paired_f"] == pytest.approx(2 * right / max(1, 2 * right + claimed + missed))
    assert omega(groups(found), groups(gold), len(gold)) == pytest.approx(adjusted_rand_score(gold, found))


def test_2010_pairs_a_singleton_with_itself():
    assert wsi.score(key("abc"), key("xxy"))["paired_f"] == pytest.approx(2 * (1 / 3) * (1 / 2) / (1 / 3 + 1 / 2))


def test_which_label_each_task_reads():
    answers = {"w.n": {"0": {"a": 0.2, "b": 0.8}, "1": {"a": 1.0}, "2": {"b": 1.0}, "3": {"a": 0.5, "b": 0.5}}}
    assert wsi.score(answers, key("xxyx"))["purity"] == 1
    assert wsi.score(answers, key("xyxz"), "semeval2007")["accuracy"] == 1


def test_words_count_by_their_usages_and_the_unanswered_share_a_cluster():
    scores = wsi.score(key("aa--") | key("ab", "v.v"), key("xxyy") | key("xx", "v.v"))
    assert (scores["paired_f"], scores["clusters"]) == pytest.approx((4 / 6, 1.5))


def test_supervised_recall_breaks_ties_by_spelling_and_fails_unseen_clusters():
    assert wsi.score(key("aab" + "abc-"), key("yxz" + "xzzz"), mapping=key("yxz"))["supervised_recall"] == 0.5


def test_key_files(write):
    found = write("\ufeff!! a comment\r\nw.n 0 a/0.9 b/0.1\r\n\r\nw.n\t1\ta !! why\r\nw.n 2\r\n", "found.key")
    assert wsi.score(found, key("xxy"))["v_measure"] == 1
    for content, message in (
        ("w.n 0 a/-1", "line 1"),
        ("w.n 0 a\nw.n 0 b", "line 2"),
        ("", "empty"),
        ("v 9 a", "in common"),
    ):
        with pytest.raises(wsi.FileError, match=message):
            wsi.score(write(content, "bad.key"), key("xxy"))
