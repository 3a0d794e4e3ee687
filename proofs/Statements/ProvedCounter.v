(* The count by boxes in Counter/ gives the number of dice of each advantage.
   in_collective and advantage_is come from Boxes.v. The function itself need not be read. *)
Require Import ZArith List Sorted.
From Counterdice Require Import Dice Boxes.
From Counterdice Require Histogram.
Open Scope Z_scope.

(* Exactly k lists of faces have the property P. *)
Definition exactly (k : Z) (P : die -> Prop) : Prop :=
  exists dice, NoDup dice /\ (forall d, In d dice <-> P d) /\ Z.of_nat (length dice) = k.

(* A multiset of faces is counted once, as its ascending list. *)
Definition ascending (d : die) : Prop := StronglySorted Z.le d.

(* The rows are pairs of an advantage and a number of dice, as in advantages.csv. *)
Definition is_histogram (n : nat) (S L : Z) (cap : option Z) (rows : list (Z * Z)) : Prop :=
  let is_die d := ascending d /\ in_collective n S L cap d in

  (* The advantages rise from row to row. *)
  StronglySorted Z.lt (map fst rows)

  (* Each row has the number of dice with its advantage, and there are some. *)
  /\ (forall a k, In (a, k) rows ->
        0 < k /\ exactly k (fun d => is_die d /\ advantage_is n S L cap d a))

  (* The advantage of every die has a row. *)
  /\ (forall d, is_die d -> exists a k, In (a, k) rows /\ advantage_is n S L cap d a).

(* The first argument of the function is the standard map over a list. *)
Definition proved_counter : Prop :=
  forall (n : nat) (S L : Z) (cap : option Z) (rows : list (Z * Z)),
    Histogram.histogram (@map _ _) n S L cap = Some rows -> is_histogram n S L cap rows.
