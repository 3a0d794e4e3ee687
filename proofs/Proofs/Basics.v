(* From lists of faces to counts, moves and prices.

   A score against a die d is a total over the opponent's faces: each face v has a worth against
   d, and raising it by one gains the counts of d at v and v + 1. The total worth of d's own faces
   is zero. This gives two tools.

   - Moves show what an unbeatable die must look like. An opponent may copy d and shift a few
     faces without changing their sum, and no such move may gain anything.
   - Prices show that a die is unbeatable. A line that lies above the worth bounds the score of
     every opponent, because the total of a line depends only on the number of faces and their sum.

   The last part turns totals over the faces into totals over the sequence of counts.

   Values are written v + 1 + 1 and not v + 2, because lia compares the arguments of a function
   such as count d by their form. *)
Require Import ZArith List Bool Lia Permutation.
From Counterdice Require Import Dice.
Import ListNotations.
Open Scope Z_scope.

(* This adds up h over the faces in l. *)
Definition total (h : Z -> Z) (l : list Z) := sum (map h l).

(* The worth of a face v is its wins minus its losses against d. *)
Definition worth (d : die) (v : Z) := total (fun y => Z.sgn (v - y)) d.

(* The gain at v is what a face wins by rising from v to v + 1; see worth_step. *)
Definition gain (d : die) (v : Z) := count d v + count d (v + 1).

(** * Totals *)

(* A sum is the first term plus the rest. *)
Lemma sum_cons x l : sum (x :: l) = x + sum l.
Proof. reflexivity. Qed.

(* An empty total is zero. *)
Lemma total_nil h : total h [] = 0.
Proof. reflexivity. Qed.

(* A total is the first term plus the rest. *)
Lemma total_cons h x l : total h (x :: l) = h x + total h l.
Proof. reflexivity. Qed.

(* The sum is the total of the faces themselves. *)
Lemma total_id l : total (fun x => x) l = sum l.
Proof. unfold total. now rewrite map_id. Qed.

(* A score is the total worth of the opponent's faces. *)
Lemma score_total e d : score e d = total (worth d) e.
Proof. reflexivity. Qed.

(* A total can be taken in two parts. *)
Lemma total_app h a b : total h (a ++ b) = total h a + total h b.
Proof. induction a; cbn [app]; rewrite ?total_cons, ?total_nil; lia. Qed.

(* The order of the faces does not matter. *)
Lemma total_perm h a b : Permutation a b -> total h a = total h b.
Proof. induction 1; rewrite ?total_cons; lia. Qed.

(* The total of a sum of functions is the sum of their totals. *)
Lemma total_add g h l : total (fun x => g x + h x) l = total g l + total h l.
Proof. induction l; rewrite ?total_cons, ?total_nil; lia. Qed.

(* A constant factor comes out of a total. *)
Lemma total_scale k h l : total (fun x => k * h x) l = k * total h l.
Proof. induction l; rewrite ?total_cons, ?total_nil; lia. Qed.

(* Only the values at the faces matter. *)
Lemma total_ext g h l : (forall x, In x l -> g x = h x) -> total g l = total h l.
Proof. intros Same. unfold total. f_equal. now apply map_ext_in. Qed.

(* Smaller terms give a smaller total. *)
Lemma total_le g h l : (forall x, In x l -> g x <= h x) -> total g l <= total h l.
Proof.
  induction l as [|x l IH]; intros Smaller.
  - reflexivity.
  - rewrite !total_cons. apply Z.add_le_mono; auto with datatypes.
Qed.

(* The total of a line depends only on the number of faces and their sum. *)
Lemma total_line a b L l :
  total (fun x => a + b * (x - L)) l = (a - b * L) * Z.of_nat (length l) + b * sum l.
Proof.
  induction l as [|x l IH].
  - cbn. lia.
  - rewrite total_cons, sum_cons, IH. cbn [length]. lia.
Qed.

(** * Counts *)

(* A die without faces has no face v. *)
Lemma count_nil v : count [] v = 0.
Proof. reflexivity. Qed.

(* A new face adds one to its own count. Z.b2z turns true into 1 and false into 0. *)
Lemma count_cons x d v : count (x :: d) v = Z.b2z (x =? v) + count d v.
Proof.
  unfold count. cbn [count_occ].
  destruct (Z.eq_dec x v), (Z.eqb_spec x v); cbn [Z.b2z]; lia.
Qed.

(* No count is negative. *)
Lemma count_nonneg d v : 0 <= count d v.
Proof. unfold count. lia. Qed.

(* The faces are the values whose count is positive. *)
Lemma count_in d v : In v d <-> 1 <= count d v.
Proof. unfold count. rewrite (count_occ_In Z.eq_dec). lia. Qed.

(* Counts do not depend on the order of the faces. *)
Lemma count_perm a b v : Permutation a b -> count a v = count b v.
Proof. induction 1; rewrite ?count_cons; lia. Qed.

(* Taking out a face x lowers the count of x by one. *)
Lemma count_without_face x d r : Permutation d (x :: r) -> count d x = 1 + count r x.
Proof. intros P. now rewrite (count_perm _ _ x P), count_cons, Z.eqb_refl. Qed.

(** * Worth and score *)

(* Rising from v to v + 1 turns the ties at v into wins, and the losses at v + 1 into ties. *)
Lemma worth_step d v : worth d (v + 1) = worth d v + gain d v.
Proof.
  unfold worth, gain. induction d as [|x d IH]; [reflexivity|].
  rewrite !total_cons, !count_cons.
  destruct (Z.eqb_spec x v), (Z.eqb_spec x (v + 1)); cbn [Z.b2z]; lia.
Qed.

(* One die's wins are the other's losses. *)
Lemma score_antisymmetric a b : score a b = - score b a.
Proof.
  rewrite !score_total. induction a as [|x a IH].
  - (* Every face is worth nothing against an empty die. *)
    induction b; rewrite ?total_cons; cbn in *; lia.
  - (* The new face x takes from each face of b what it wins against that face. *)
    rewrite total_cons, IH. clear IH. unfold worth.
    induction b; rewrite ?total_cons, ?total_nil; lia.
Qed.

(* So a die scores zero against itself. *)
Lemma self_score d : total (worth d) d = 0.
Proof. pose proof (score_antisymmetric d d). rewrite score_total in *. lia. Qed.

(** * Moves *)

(* A value with a positive count can be brought to the front of the die. *)
Lemma take_face x d : 1 <= count d x -> exists r, Permutation d (x :: r).
Proof.
  intros Present. apply count_in, in_split in Present as (before & after & ->).
  exists (before ++ after). symmetry. apply Permutation_middle.
Qed.

(* So can several faces, one after another, if the die has enough of each. *)
Lemma take_faces xs : forall d,
  (forall v, count xs v <= count d v) -> exists r, Permutation d (xs ++ r).
Proof.
  induction xs as [|x xs IH]; intros d Enough; [now exists d|].
  destruct (take_face x d) as [r TakeFirst].
  { specialize (Enough x). rewrite (count_without_face x (x :: xs) xs) in Enough by easy.
    pose proof (count_nonneg xs x). lia. }
  destruct (IH r) as [q TakeOthers].
  { intros v. specialize (Enough v).
    rewrite (count_perm _ _ v TakeFirst), !count_cons in Enough. lia. }
  exists q. rewrite TakeFirst. now constructor.
Qed.

(* A move replaces the faces xs of d by as many faces ys with the same sum. Since d scores zero
   against itself, the new die scores the worth of ys less that of xs. If d is unbeatable, that
   cannot be positive. *)
Lemma move_gains_nothing L d xs ys r :
  at_least L d -> unbeatable L d -> Permutation d (xs ++ r) ->
  length ys = length xs -> sum ys = sum xs -> at_least L ys ->
  total (worth d) ys <= total (worth d) xs.
Proof.
  intros D U Split Length Sum Bounded.
  assert (Before : total (worth d) (xs ++ r) = 0).
  { rewrite <- (total_perm _ _ _ Split). apply self_score. }
  assert (After : total (worth d) (ys ++ r) <= 0).
  { rewrite <- score_total. apply U.
    - rewrite (Permutation_length Split), !app_length. lia.
    - rewrite <- !total_id, (total_perm _ _ _ Split), !total_app, !total_id. lia.
    - intros x [New|Old]%in_app_or; [now apply Bounded|].
      apply D. rewrite Split. auto with datatypes. }
  rewrite total_app in Before, After. lia.
Qed.

(* A die with three faces or more has two faces besides a given face p. The first of them can be
   another p, unless p occurs only once. *)
Lemma take_face_and_two_more p d : (3 <= length d)%nat -> 1 <= count d p ->
  exists u w r, Permutation d ([p; u; w] ++ r) /\ (u = p \/ count d p = 1).
Proof.
  intros Three Present. destruct (take_face p d Present) as [r Split].
  pose proof (count_without_face p d r Split) as Count.
  destruct (Z.eq_dec (count d p) 1) as [Once|Twice].
  - pose proof (Permutation_length Split) as Length.
    destruct r as [|u [|w r]]; cbn in Length; try lia.
    exists u, w, r. auto.
  - destruct (take_face p r) as [q Second]; [lia|]. rewrite Second in Split.
    pose proof (Permutation_length Split) as Length.
    destruct q as [|w q]; cbn in Length; try lia.
    exists p, w, q. auto.
Qed.

(* A face that rises by one gains at least its own count, which is at least one. *)
Lemma gain_at_own_face d u : In u d -> 1 <= count d u <= gain d u.
Proof.
  intros Present%count_in. pose proof (count_nonneg d (u + 1)). unfold gain. lia.
Qed.

Section Moves.
  Variables (L : Z) (d : die).
  Hypotheses (D : at_least L d) (U : unbeatable L d).

  (* One face falls from v + 1 to v, and another rises from u to u + 1. The second gains no more
     than the first loses. *)
  Lemma two_face_move v u : L <= v -> 1 <= count d (v + 1) -> 1 <= count d u ->
    (u = v + 1 -> 2 <= count d u) -> gain d u <= gain d v.
  Proof.
    intros Hv Falling Rising Distinct.
    destruct (take_faces [v + 1; u] d) as [r Split].
    { intros w. rewrite !count_cons, count_nil. pose proof (count_nonneg d w).
      destruct (Z.eqb_spec (v + 1) w), (Z.eqb_spec u w); cbn [Z.b2z]; subst; lia. }
    assert (Hu : L <= u) by now apply D, count_in.
    assert (Move : total (worth d) [v; u + 1] <= total (worth d) [v + 1; u]).
    { apply (move_gains_nothing L d _ _ r D U Split).
      - reflexivity.
      - cbn. lia.
      - intros x. cbn. lia. }
    rewrite !total_cons, !worth_step in Move. lia.
  Qed.

  (* One face falls from v + 2 to v, and the faces u and w rise by one. Together they gain no more
     than the first loses in its two steps. *)
  Lemma three_face_move v u w r : L <= v -> Permutation d ([v + 1 + 1; u; w] ++ r) ->
    gain d u + gain d w <= gain d v + gain d (v + 1).
  Proof.
    intros Hv Split.
    assert (Huw : L <= u /\ L <= w) by (split; apply D; rewrite Split; cbn; auto).
    assert (Move : total (worth d) [v; u + 1; w + 1] <= total (worth d) [v + 1 + 1; u; w]).
    { apply (move_gains_nothing L d _ _ r D U Split).
      - reflexivity.
      - cbn. lia.
      - intros x. cbn. lia. }
    rewrite !total_cons, !worth_step in Move. lia.
  Qed.

  (* This is the same move in terms of counts, when one of the rising faces is also at v + 2. *)
  Lemma three_face_move_from_top v u : L <= v -> 2 <= count d (v + 1 + 1) -> 1 <= count d u ->
    (u = v + 1 + 1 -> 3 <= count d u) ->
    gain d (v + 1 + 1) + gain d u <= gain d v + gain d (v + 1).
  Proof.
    intros Hv Pair Rising Distinct.
    destruct (take_faces [v + 1 + 1; v + 1 + 1; u] d) as [r Split].
    { intros w. rewrite !count_cons, count_nil. pose proof (count_nonneg d w).
      destruct (Z.eqb_spec (v + 1 + 1) w), (Z.eqb_spec u w); cbn [Z.b2z]; subst; lia. }
    now apply three_face_move with r.
  Qed.

  (* The two values below a face cannot both be missing. Otherwise that face could fall by two and
     lose only its own count, while two other faces rise and gain more than that. *)
  Lemma gap_lemma v : (3 <= length d)%nat -> L <= v -> 1 <= count d (v + 1 + 1) ->
    1 <= count d v + count d (v + 1).
  Proof.
    intros Three Hv Present.
    destruct (take_face_and_two_more (v + 1 + 1) d Three Present) as (u & w & r & Split & Choice).
    pose proof (three_face_move v u w r Hv Split) as Move.
    assert (GainU : 1 <= count d u <= gain d u).
    { apply gain_at_own_face. rewrite Split. cbn. auto. }
    assert (GainW : 1 <= count d w <= gain d w).
    { apply gain_at_own_face. rewrite Split. cbn. auto. }
    pose proof (count_nonneg d v). pose proof (count_nonneg d (v + 1)).
    unfold gain in Move at 3 4. destruct Choice as [->|Once]; lia.
  Qed.
End Moves.

(** * Prices *)

(* Let a line lie above k times the worth, from L on. Its total is the same over every opponent as
   over d. If that total is below k, then every score is below 1, and so is not positive. *)
Lemma price_lemma L d k a b : 0 < k ->
  (forall v, L <= v -> k * worth d v <= a + b * (v - L)) ->
  total (fun v => a + b * (v - L)) d < k -> unbeatable L d.
Proof.
  intros Positive Above Cheap e Length Sum Bounded.
  assert (Price : k * score e d <= total (fun v => a + b * (v - L)) e).
  { rewrite score_total, <- total_scale. apply total_le. auto. }
  rewrite total_line in Price, Cheap. rewrite Length, Sum in Price. nia.
Qed.

(** * Ranges, and induction over them *)

(* A range that ends before it starts is empty. *)
Lemma range_nil a b : b < a -> range a b = [].
Proof. intros Empty. unfold range. now replace (Z.to_nat (b - a + 1)) with 0%nat by lia. Qed.

(* Any other range is its first value followed by the rest. *)
Lemma range_cons a b : a <= b -> range a b = a :: range (a + 1) b.
Proof.
  intros Hab. unfold range.
  replace (Z.to_nat (b - a + 1)) with (S (Z.to_nat (b - (a + 1) + 1))) by lia.
  cbn [seq map]. rewrite <- seq_shift, map_map. f_equal.
  - lia.
  - apply map_ext. lia.
Qed.

(* There are b - a + 1 values from a to b. *)
Lemma range_length a b : length (range a b) = Z.to_nat (b - a + 1).
Proof. unfold range. now rewrite map_length, seq_length. Qed.

(* Induction can run downwards from any integer m. *)
Lemma down_from (P : Z -> Prop) m :
  P m -> (forall p, p < m -> P (p + 1) -> P p) -> forall p, p <= m -> P p.
Proof.
  intros Base Step. apply Z.left_induction.
  - now intros ? ? ->.
  - exact Base.
  - intros p Hp. apply Step, Hp.
Qed.

(* It can also run upwards from any integer a. *)
Lemma up_from (P : Z -> Prop) a :
  P a -> (forall p, a <= p -> P p -> P (p + 1)) -> forall p, a <= p -> P p.
Proof. apply Z.le_ind. now intros ? ? ->. Qed.

(** * The highest face *)

(* The value highest L d is at least L, and at least every face. *)
Lemma highest_ge L d : L <= highest L d /\ forall x, In x d -> x <= highest L d.
Proof.
  unfold highest. induction d as [|y d [AboveL AboveFaces]]; cbn [fold_right In].
  - split; lia.
  - split; [lia|]. intros x [->|I%AboveFaces]; lia.
Qed.

(* It is a maximum, so it is either L or a face. *)
Lemma highest_is_bound_or_face L d : highest L d = L \/ In (highest L d) d.
Proof.
  unfold highest. induction d as [|x d IH]; cbn [fold_right In]; [now left|].
  destruct (Z.max_spec x (fold_right Z.max L d)) as [[_ ->]|[_ ->]]; tauto.
Qed.

(* If the die has faces and none is below L, it is a face in both cases. *)
Lemma highest_in L d : d <> [] -> at_least L d -> In (highest L d) d.
Proof.
  intros NotEmpty D. destruct (highest_is_bound_or_face L d) as [AtBound|Face]; [|exact Face].
  destruct d as [|x d]; [easy|]. left.
  pose proof (D x (in_eq _ _)).
  pose proof (proj2 (highest_ge L (x :: d)) x (in_eq _ _)).
  lia.
Qed.

(* The counts above the highest face are zero. *)
Lemma count_above L d v : highest L d < v -> count d v = 0.
Proof.
  intros Above. pose proof (count_nonneg d v).
  pose proof (proj2 (highest_ge L d) v) as NoFace. rewrite count_in in NoFace. lia.
Qed.

(** * From faces to the sequence *)

(* A total whose terms vanish away from x is its term at x, if x is in the range. *)
Lemma total_point h x m : forall a, a <= m + 1 ->
  total (fun v => Z.b2z (x =? v) * h v) (range a m) = if (a <=? x) && (x <=? m) then h x else 0.
Proof.
  refine (down_from _ _ _ _).
  - rewrite range_nil, total_nil by lia.
    destruct (Z.leb_spec (m + 1) x), (Z.leb_spec x m); cbn [andb]; lia.
  - intros a Ha IH. rewrite range_cons, total_cons, IH by lia.
    destruct (Z.eqb_spec x a), (Z.leb_spec (a + 1) x), (Z.leb_spec a x), (Z.leb_spec x m);
      cbn [andb Z.b2z]; subst; lia.
Qed.

(* Equal faces can be taken together, over any range that holds all the faces. *)
Lemma by_counts_in_range L m d h : (forall x, In x d -> L <= x <= m) ->
  total h d = total (fun v => count d v * h v) (range L m).
Proof.
  induction d as [|x d IH]; intros Within.
  - (* Without faces, every term is zero. *)
    induction (range L m); [reflexivity|]. rewrite total_cons, count_nil. lia.
  - (* A new face x adds one term h x on both sides. *)
    pose proof (Within x (in_eq _ _)) as Hx.
    rewrite (total_ext _ (fun v => Z.b2z (x =? v) * h v + count d v * h v) (range L m))
      by (intros; rewrite count_cons; lia).
    rewrite total_cons, total_add, total_point by lia.
    rewrite IH by auto with datatypes.
    destruct (Z.leb_spec L x), (Z.leb_spec x m); cbn [andb]; lia.
Qed.

(* In particular, a total over the faces can be read from the sequence. *)
Lemma by_counts L d h : at_least L d ->
  total h d = total (fun v => count d v * h v) (range L (highest L d)).
Proof.
  intros D. apply by_counts_in_range. intros x I. split.
  - now apply D.
  - now apply highest_ge.
Qed.

(* The counts add up to the number of faces, which is the total of the constant 1. *)
Lemma sum_of_sequence L d : at_least L d -> sum (sequence L d) = Z.of_nat (length d).
Proof.
  intros D. transitivity (total (fun _ => 1) d).
  - rewrite (by_counts L d) by easy. apply total_ext. lia.
  - clear. induction d; [reflexivity|]. rewrite total_cons. cbn [length]. lia.
Qed.
