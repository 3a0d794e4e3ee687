(* Dice of the natural collective that reach the lower bounds.

   Their sequences alternate between runs of 1, 1, 1, ... and runs of 0, 2, 0, 2, ..., and the
   surplus falls by 1 from each run to the next. A line above it bounds every opponent's score. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Basics RangeSums LeastBasics.
Import ListNotations.
Open Scope Z_scope.

(* The line falls by m in k steps, and is 0 at the height z. *)
Lemma line_above_surplus n d t k m z : natural n d -> 0 < k ->
  (forall v, 0 <= v -> k * surplus d v <= m * (z - v)) ->
  n * m * (2 * z - (n + 1)) < 2 * k * (t + 1) -> concedes_at_most d t.
Proof.
  intros (Size & _ & Sum) Hk Above Low e SizeE SumE E.
  rewrite score_by_surplus by (split; [easy | lia]).
  assert (Price : total (fun v => k * surplus d v) e <= total (fun v => m * z + - m * (v - 0)) e).
  { apply total_le. intros v Hv%E%Above. lia. }
  rewrite total_scale, total_line in Price. fold (size e) in Price.
  rewrite SizeE, SumE, Size in *. nia.
Qed.

(** * Runs *)

(* The k faces a, a + g, a + 2g, ... *)
Definition progression (a g k : Z) : die := map (fun i => a + g * i) (range 0 (k - 1)).

Definition ones (a k : Z) : die := progression a 1 k.
Definition twos (a k : Z) : die := copies 2 (progression a 2 k).

Definition clamp (k x : Z) : Z := Z.max (- k) (Z.min k x).

Lemma total_progression h a g k : 0 <= k ->
  total h (progression a g (k + 1)) = total h (progression a g k) + h (a + g * k).
Proof.
  intros Hk. unfold progression. replace (k + 1 - 1) with (k - 1 + 1) by lia.
  now rewrite !total_map, total_range_step, Z.sub_add by lia.
Qed.

Lemma size_progression a g k : 0 <= k -> size (progression a g k) = k.
Proof. unfold size, progression. rewrite map_length, range_length. lia. Qed.

Lemma sum_progression a g : forall k, 0 <= k ->
  2 * sum (progression a g k) = k * (2 * a + g * (k - 1)).
Proof.
  refine (up_from _ _ _ _); [reflexivity|]. intros k Hk.
  rewrite <- !total_id, total_progression; lia.
Qed.

Lemma at_least_progression a g k : 0 <= a -> 0 <= g -> at_least 0 (progression a g k).
Proof. intros Ha Hg x (i & <- & Hi%in_range)%in_map_iff. nia. Qed.

Lemma worth_ones a v : forall k, 0 <= k -> worth (ones a k) v = clamp k (2 * (v - a) + 1 - k).
Proof.
  unfold worth, ones, clamp. refine (up_from _ _ _ _); [change (total _ _) with 0; lia|].
  intros k Hk. rewrite total_progression; lia.
Qed.

Lemma worth_twos a v k : 0 <= k -> worth (twos a k) v = 2 * clamp k (v - a + 1 - k).
Proof.
  unfold worth, twos, clamp. rewrite total_copies by easy. intros Hk. f_equal. revert k Hk.
  refine (up_from _ _ _ _); [change (total _ _) with 0; lia|].
  intros k Hk. rewrite total_progression; lia.
Qed.

Lemma worth_app a b v : worth (a ++ b) v = worth a v + worth b v.
Proof. apply total_app. Qed.

Lemma clamp_cases k x : 0 <= k ->
  x <= - k /\ clamp k x = - k \/ - k < x < k /\ clamp k x = x \/ k <= x /\ clamp k x = k.
Proof. unfold clamp. lia. Qed.

(* Goes through the runs, with a height below, in or above each, and drops the impossible cases. *)
Ltac by_runs :=
  rewrite !worth_app, !worth_twos, !worth_ones by lia;
  repeat match goal with |- context [clamp ?k ?x] =>
    destruct (clamp_cases k x ltac:(lia)) as [[? ->]|[[? ->]|[? ->]]]; try (exfalso; lia)
  end;
  lia.

(* Shows that a die made of runs is in the natural collective. *)
Ltac natural_runs :=
  unfold ones, twos; split; [|split];
  [ autorewrite with parts; rewrite !size_progression; lia
  | repeat (apply at_least_progression + apply at_least_copies + apply at_least_app); lia
  | autorewrite with parts; rewrite !Z.mul_add_distr_l, !sum_progression, !size_progression; lia ].

(** * Even numbers of faces *)

(* Runs of the lengths 2k + 1, p and 2k + 1, such as 0202020 11111111 0202020. *)
Definition three_runs (k p : Z) : die := twos 1 k ++ ones (2 * k + 1) p ++ twos (2 * k + p + 2) k.

Lemma three_runs_safe k p t : 2 * k < p < 4 * k -> 2 * t + 4 = 4 * k + p ->
  natural (4 * k + p) (three_runs k p) /\ concedes_at_most (three_runs k p) t.
Proof.
  intros Hp Ht.
  assert (Natural : natural (4 * k + p) (three_runs k p)) by (unfold three_runs; natural_runs).
  split; [easy|]. apply (line_above_surplus _ _ _ p 1 (2 * k + p) Natural); [lia | | nia].
  intros v Hv. set (u := surplus _ v).
  enough (u <= 1 /\ v <= 2 * k \/ u <= 0 /\ v <= 2 * k + p
          \/ u <= -1 /\ u <= 4 * k + p - v) by nia.
  unfold u, surplus. rewrite (proj1 Natural). unfold three_runs. by_runs.
Qed.

(* Three runs miss 24 faces. These five are 11111 02020 111111 02020 11111. *)
Definition five_runs : die := ones 0 5 ++ twos 6 2 ++ ones 10 6 ++ twos 17 2 ++ ones 21 5.

Lemma five_runs_safe : natural 24 five_runs /\ concedes_at_most five_runs 10.
Proof.
  assert (Natural : natural 24 five_runs) by (unfold five_runs; natural_runs).
  split; [easy|]. apply (line_above_surplus _ _ _ 11 2 15 Natural); [lia | | lia].
  intros v Hv. unfold surplus. rewrite (proj1 Natural). unfold five_runs. by_runs.
Qed.

Theorem even_safe_die m : 10 <= m -> exists d, natural (2 * m) d /\ concedes_at_most d (m - 2).
Proof.
  intros Hm. destruct (Z.eq_dec m 12) as [->|]; [exists five_runs; apply five_runs_safe|].
  set (k := (m - 1) / 3). exists (three_runs k (2 * m - 4 * k)).
  replace (2 * m) with (4 * k + (2 * m - 4 * k)) at 1 by lia.
  apply three_runs_safe; unfold k; Z.div_mod_to_equations; lia.
Qed.

(** * Odd numbers of faces *)

(* Runs of the lengths q, p, p, p, p, p and q, with q = 2j and p = 2k + 1.
   The smallest is 20 111 020 111 020 111 02. *)
Definition seven_runs (j k : Z) : die :=
  let q := 2 * j in let p := 2 * k + 1 in
  twos 0 j ++ ones q p ++ twos (q + p + 1) k ++ ones (q + 2 * p) p
  ++ twos (q + 3 * p + 1) k ++ ones (q + 4 * p) p ++ twos (q + 5 * p + 1) j.

Lemma seven_runs_safe j k n t : 1 <= j <= k -> n = 4 * j + 10 * k + 3 -> n = 2 * t + 7 ->
  natural n (seven_runs j k) /\ concedes_at_most (seven_runs j k) t.
Proof.
  intros Hj Hn Ht.
  assert (Natural : natural n (seven_runs j k)) by (rewrite Hn; unfold seven_runs; natural_runs).
  split; [easy|]. set (p := 2 * k + 1). set (z := 2 * j + 3 * p - 1).
  apply (line_above_surplus _ _ _ p 1 z Natural); [lia | |].
  2: replace t with (2 * j + 5 * k - 2) by lia; rewrite Hn; unfold z, p; lia.
  intros v Hv. set (u := surplus _ v).
  enough (u <= 3 /\ v <= z - 3 * p \/ u <= 2 /\ v <= z - 2 * p \/ u <= 1 /\ v <= z - p
          \/ u <= 0 /\ v <= z \/ u <= -1 /\ v <= z + p \/ u <= -2 /\ v <= z + 2 * p
          \/ u <= -3 /\ u <= z + 3 * p - 3 - v) by nia.
  unfold u, surplus. rewrite (proj1 Natural). unfold seven_runs. by_runs.
Qed.

Theorem odd_safe_die m : 32 <= m -> exists d, natural (2 * m + 1) d /\ concedes_at_most d (m - 3).
Proof.
  intros Hm. set (j := (3 * m + 1) mod 5 + 1). exists (seven_runs j ((m - 1 - 2 * j) / 5)).
  apply seven_runs_safe; unfold j; Z.div_mod_to_equations; lia.
Qed.
