(* Decides whether a die is listed, by a boolean copy of each family. *)
Require Import ZArith List Bool Lia.
From Counterdice Require Import Dice Classification Capped.
Import ListNotations.
Open Scope Z_scope.

Definition same (s t : list Z) : bool := if list_eq_dec Z.eq_dec s t then true else false.

Definition alternate (A B k : Z) : list Z := map (fun i => if Z.even i then A else B) (range 0 k).

Definition is_a_1_a_plus_1 (s : list Z) : bool :=
  let A := nth 0 s 0 in (1 <=? A) && same s [A; 1; A + 1].

Definition is_alternating (s : list Z) : bool :=
  let A := nth 0 s 0 in
  let B := nth 1 s 0 in
  (0 <=? A) && (0 <=? B) && same s (alternate A B (Z.of_nat (length s) - 1)).

Definition is_listed (s : list Z) : bool :=
  (sum s =? 2) || same s [1; 0; 1; 1] || same s [1; 0; 2] || is_a_1_a_plus_1 s || is_alternating s.

Section Families.
  Variables (L M : Z) (d : die).
  Let b := body M d.
  Let l := Z.of_nat (length b).
  Let C := count d M.
  Let m := highest L b.
  Let s := sum b - l * L.

  Definition is_heavy_top : bool :=
    (s <? M - L) && (E M d <=? C)
    && negb (same (sequence L d) [1; 0; 2; 0; 0; 3])
    && negb ((l =? 2) && (C =? 1) && (m + 3 <=? M)).

  Definition is_alternating_body : bool :=
    (M - L <=? s) && is_alternating (sequence L b)
    && (E M d <=? C) && (C <=? (count b L + count b (L + 1)) * (M - m) - count b m).

  Definition is_a_1_a_plus_1_body : bool :=
    let A := nth 0 (sequence L b) 0 in
    (M - L <=? s) && is_a_1_a_plus_1 (sequence L b)
    && (2 * (C + A + 1) =? (2 * A + 3) * (M - L - 2)).

  (* Unlike &&, the conditional evaluates only the branch that it needs. *)
  Definition is_listed_under : bool :=
    same b []
    || if (l <=? 2) || is_listed (sequence L b)
       then (C =? 0) || is_heavy_top || is_alternating_body || is_a_1_a_plus_1_body
       else false.
End Families.

Lemma same_spec s t : same s t = true <-> s = t.
Proof. unfold same. now destruct list_eq_dec. Qed.

Lemma negb_spec b : negb b = true <-> b <> true.
Proof. now destruct b. Qed.

(* Turns the boolean connectives and comparisons into the logical ones. *)
Ltac to_logic :=
  repeat rewrite ?orb_true_iff, ?andb_true_iff, ?negb_spec;
  rewrite ?same_spec, ?Z.eqb_eq, ?Z.leb_le, ?Z.ltb_lt.

Lemma is_a_1_a_plus_1_spec s : is_a_1_a_plus_1 s = true <-> a_1_a_plus_1 s.
Proof.
  unfold is_a_1_a_plus_1. to_logic. split.
  - now exists (nth 0 s 0).
  - now intros (A & HA & ->).
Qed.

Lemma is_alternating_spec s : is_alternating s = true <-> alternating s.
Proof.
  unfold is_alternating. to_logic. split.
  - now exists (nth 0 s 0), (nth 1 s 0), (Z.of_nat (length s) - 1).
  - intros (A & B & k & HA & HB & ->). unfold alternate, range.
    generalize (Z.to_nat (k - 0 + 1)). intros n. rewrite !map_length, seq_length.
    replace (Z.to_nat (Z.of_nat n - 1 - 0 + 1)) with n by lia.
    now destruct n as [|[|n]].
Qed.

Lemma is_listed_spec s : is_listed s = true <-> listed s.
Proof.
  unfold is_listed, listed, two_faced, sporadic. to_logic.
  rewrite is_a_1_a_plus_1_spec, is_alternating_spec. tauto.
Qed.

Lemma is_heavy_top_spec L M d : is_heavy_top L M d = true <-> heavy_top L M d.
Proof. unfold is_heavy_top, heavy_top. to_logic. tauto. Qed.

Lemma is_alternating_body_spec L M d : is_alternating_body L M d = true <-> alternating_body L M d.
Proof.
  unfold is_alternating_body, alternating_body. to_logic. rewrite is_alternating_spec. tauto.
Qed.

Lemma is_a_1_a_plus_1_body_spec L M d :
  is_a_1_a_plus_1_body L M d = true <-> a_1_a_plus_1_body L M d.
Proof.
  unfold is_a_1_a_plus_1_body, a_1_a_plus_1_body, is_a_1_a_plus_1. to_logic. split.
  - split; [tauto|]. exists (nth 0 (sequence L (body M d)) 0). tauto.
  - intros (Hspare & A & HA & -> & Hequation). cbn [nth]. tauto.
Qed.

Lemma is_listed_under_spec L M d : is_listed_under L M d = true <-> listed_under L M d.
Proof.
  unfold is_listed_under, listed_under, below_the_cap. rewrite <- andb_lazy_alt. to_logic.
  rewrite is_listed_spec, is_heavy_top_spec, is_alternating_body_spec, is_a_1_a_plus_1_body_spec.
  tauto.
Qed.
