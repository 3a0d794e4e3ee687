(* From lists of faces to counts, moves and prices. *)
Require Import ZArith List Bool Lia Permutation.
From Counterdice Require Import Dice.
Import ListNotations.
Open Scope Z_scope.

Definition total (h : Z -> Z) (l : list Z) := sum (map h l).
Definition worth (d : die) (v : Z) := total (fun y => Z.sgn (v - y)) d.
Definition gain (d : die) (v : Z) := count d v + count d (v + 1).

Lemma sum_cons x l : sum (x :: l) = x + sum l. Proof. reflexivity. Qed.
Lemma total_nil h : total h [] = 0. Proof. reflexivity. Qed.
Lemma total_cons h x l : total h (x :: l) = h x + total h l. Proof. reflexivity. Qed.
Lemma total_id l : total (fun x => x) l = sum l. Proof. unfold total. now rewrite map_id. Qed.
Lemma score_total e d : score e d = total (worth d) e. Proof. reflexivity. Qed.
Lemma total_app h a b : total h (a ++ b) = total h a + total h b.
Proof. induction a; cbn [app]; rewrite ?total_cons, ?total_nil; lia. Qed.
Lemma total_perm h a b : Permutation a b -> total h a = total h b.
Proof. induction 1; rewrite ?total_cons; lia. Qed.
Lemma total_add g h l : total (fun x => g x + h x) l = total g l + total h l.
Proof. induction l; rewrite ?total_cons, ?total_nil; lia. Qed.
Lemma total_scale k h l : total (fun x => k * h x) l = k * total h l.
Proof. induction l; rewrite ?total_cons, ?total_nil; lia. Qed.
Lemma total_ext g h l : (forall x, In x l -> g x = h x) -> total g l = total h l.
Proof. intros. unfold total. f_equal. now apply map_ext_in. Qed.
Lemma total_le g h l : (forall x, In x l -> g x <= h x) -> total g l <= total h l.
Proof.
  induction l; intros H; rewrite ?total_cons, ?total_nil; [lia|].
  apply Z.add_le_mono; auto with datatypes.
Qed.
Lemma total_line a b L l :
  total (fun x => a + b * (x - L)) l = (a - b * L) * Z.of_nat (length l) + b * sum l.
Proof. induction l; [cbn; lia|]. rewrite total_cons, sum_cons, IHl. cbn [length]. lia. Qed.

Lemma count_nil v : count [] v = 0. Proof. reflexivity. Qed.
Lemma count_cons x d v : count (x :: d) v = Z.b2z (x =? v) + count d v.
Proof. unfold count. cbn [count_occ]. destruct (Z.eq_dec x v), (Z.eqb_spec x v); cbn [Z.b2z]; lia. Qed.
Lemma count_nonneg d v : 0 <= count d v. Proof. unfold count. lia. Qed.
Lemma count_in d v : In v d <-> 1 <= count d v.
Proof. unfold count. rewrite (count_occ_In Z.eq_dec). lia. Qed.
Lemma count_perm a b v : Permutation a b -> count a v = count b v.
Proof. induction 1; rewrite ?count_cons; lia. Qed.

Lemma worth_step d v : worth d (v + 1) = worth d v + gain d v.
Proof.
  unfold worth, gain. induction d; [reflexivity|]. rewrite !total_cons, !count_cons.
  destruct (Z.eqb_spec a v), (Z.eqb_spec a (v + 1)); cbn [Z.b2z]; lia.
Qed.

Lemma score_antisymmetric a b : score a b = - score b a.
Proof.
  rewrite !score_total. induction a as [|x a IH].
  - induction b; rewrite ?total_cons; cbn in *; lia.
  - rewrite total_cons, IH. clear IH. unfold worth. induction b; rewrite ?total_cons, ?total_nil; lia.
Qed.
Lemma self_score d : total (worth d) d = 0.
Proof. pose proof (score_antisymmetric d d). rewrite score_total in *. lia. Qed.

(* Moves: replace the faces xs by ys. *)
Lemma take_face x d : 1 <= count d x -> exists r, Permutation d (x :: r).
Proof.
  intros (a & b & ->)%count_in%in_split. exists (a ++ b). symmetry. apply Permutation_middle.
Qed.
Lemma take_faces xs : forall d, (forall v, count xs v <= count d v) -> exists r, Permutation d (xs ++ r).
Proof.
  induction xs as [|x xs IH]; intros d H; [now exists d|].
  destruct (take_face x d) as [r P].
  { specialize (H x). rewrite count_cons, Z.eqb_refl in H. pose proof (count_nonneg xs x). cbn [Z.b2z] in H. lia. }
  destruct (IH r) as [q Q].
  { intros v. specialize (H v). rewrite (count_perm _ _ v P), !count_cons in H. lia. }
  exists q. rewrite P. now constructor.
Qed.

Lemma move_gains_nothing L d xs ys r : at_least L d -> unbeatable L d -> Permutation d (xs ++ r) ->
  length ys = length xs -> sum ys = sum xs -> at_least L ys -> total (worth d) ys <= total (worth d) xs.
Proof.
  intros D U P Hl Hs Hy. enough (H : score (ys ++ r) d <= 0).
  { pose proof (self_score d) as S. rewrite (total_perm _ _ _ P) in S.
    rewrite score_total in H. rewrite total_app in *. lia. }
  apply U.
  - rewrite (Permutation_length P), !app_length. lia.
  - rewrite <- !total_id, (total_perm _ _ _ P), !total_app, !total_id. lia.
  - intros x [I|I]%in_app_or; [auto|]. apply D. rewrite P. auto with datatypes.
Qed.

Section Moves.
Variables (L : Z) (d : die).
Hypotheses (D : at_least L d) (U : unbeatable L d).

(* One face from v+1 down to v, and one from u up to u+1. *)
Lemma two_face_move v u : L <= v -> 1 <= count d (v + 1) -> 1 <= count d u ->
  (u = v + 1 -> 2 <= count d u) -> gain d u <= gain d v.
Proof.
  intros Hv H1 H2 H3. destruct (take_faces [v + 1; u] d) as [r P].
  { intros w. rewrite !count_cons, count_nil. pose proof (count_nonneg d w).
    destruct (Z.eqb_spec (v + 1) w), (Z.eqb_spec u w); cbn [Z.b2z]; subst; lia. }
  assert (L <= u) by now apply D, count_in.
  assert (M : total (worth d) [v; u + 1] <= total (worth d) [v + 1; u]).
  { apply (move_gains_nothing L d _ _ r D U P); [reflexivity|cbn; lia|intros x; cbn; lia]. }
  rewrite !total_cons, !worth_step in M. lia.
Qed.

(* One face from v+2 down to v, and two up by one. *)
Lemma three_face_move v u w r : L <= v -> Permutation d ([v + 1 + 1; u; w] ++ r) ->
  gain d u + gain d w <= gain d v + gain d (v + 1).
Proof.
  intros Hv P. assert (L <= u /\ L <= w) by (split; apply D; rewrite P; cbn; auto).
  assert (M : total (worth d) [v; u + 1; w + 1] <= total (worth d) [v + 1 + 1; u; w]).
  { apply (move_gains_nothing L d _ _ r D U P); [reflexivity|cbn; lia|intros x; cbn; lia]. }
  rewrite !total_cons, !worth_step in M. lia.
Qed.

(* The same, with two of the three faces at v+2. *)
Lemma three_face_move_from_top v u : L <= v -> 2 <= count d (v + 1 + 1) -> 1 <= count d u ->
  (u = v + 1 + 1 -> 3 <= count d u) -> gain d (v + 1 + 1) + gain d u <= gain d v + gain d (v + 1).
Proof.
  intros Hv H1 H2 H3. destruct (take_faces [v + 1 + 1; v + 1 + 1; u] d) as [r P].
  { intros w. rewrite !count_cons, count_nil. pose proof (count_nonneg d w).
    destruct (Z.eqb_spec (v + 1 + 1) w), (Z.eqb_spec u w); cbn [Z.b2z]; subst; lia. }
  now apply three_face_move with r.
Qed.

Lemma gap_lemma v : (3 <= length d)%nat -> L <= v -> 1 <= count d (v + 1 + 1) -> 1 <= count d v + count d (v + 1).
Proof.
  intros N Hv H. set (p := v + 1 + 1) in *.
  assert (G : forall u, In u d -> 1 <= gain d u /\ count d u <= gain d u).
  { intros u I%count_in. pose proof (count_nonneg d (u + 1)). unfold gain. lia. }
  assert (exists u w r, Permutation d ([p; u; w] ++ r) /\ (u = p \/ count d p = 1)) as (u & w & r & P & E).
  { destruct (take_face p d H) as [r P]. pose proof (Permutation_length P) as Hl.
    pose proof (count_perm _ _ p P) as C. rewrite count_cons, Z.eqb_refl in C. cbn [Z.b2z] in C.
    destruct (Z.eq_dec (count d p) 1).
    - destruct r as [|u [|w r]]; cbn in Hl; try lia. exists u, w, r. auto.
    - destruct (take_face p r) as [q Q]; [lia|]. rewrite Q in P. pose proof (Permutation_length P) as Hq.
      destruct q as [|w q]; cbn in Hq; try lia. exists p, w, q. auto. }
  pose proof (three_face_move v u w r Hv P) as M.
  destruct (G u), (G w); try (rewrite P; cbn; auto; fail).
  pose proof (count_nonneg d v). pose proof (count_nonneg d (v + 1)).
  unfold gain in M at 3 4. fold p in M. destruct E as [->|E]; lia.
Qed.
End Moves.

(* Prices: a line above k times the worth, whose total over the die is below k. *)
Lemma price_lemma L d k a b : 0 < k -> (forall v, L <= v -> k * worth d v <= a + b * (v - L)) ->
  total (fun v => a + b * (v - L)) d < k -> unbeatable L d.
Proof.
  intros K H T e Hl Hs He. rewrite score_total.
  pose proof (total_le _ _ e (fun x I => H x (He x I))) as M.
  rewrite total_scale in M. rewrite total_line in M, T. rewrite Hl, Hs in M. nia.
Qed.

(* Ranges and the highest face. *)
Lemma range_nil a b : b < a -> range a b = [].
Proof. intros. unfold range. now replace (Z.to_nat (b - a + 1)) with 0%nat by lia. Qed.
Lemma range_cons a b : a <= b -> range a b = a :: range (a + 1) b.
Proof.
  intros. unfold range. replace (Z.to_nat (b - a + 1)) with (S (Z.to_nat (b - (a + 1) + 1))) by lia.
  cbn [seq map]. rewrite <- seq_shift, map_map. f_equal; [lia|]. apply map_ext. lia.
Qed.
Lemma range_length a b : length (range a b) = Z.to_nat (b - a + 1).
Proof. unfold range. now rewrite map_length, seq_length. Qed.

Lemma down_from (P : Z -> Prop) m : P m -> (forall p, p < m -> P (p + 1) -> P p) -> forall p, p <= m -> P p.
Proof.
  intros B S. apply Z.left_induction; [now intros ? ? ->|exact B|].
  intros p Hp. apply S, Hp.
Qed.
Lemma up_from (P : Z -> Prop) a : P a -> (forall p, a <= p -> P p -> P (p + 1)) -> forall p, a <= p -> P p.
Proof. apply Z.le_ind. now intros ? ? ->. Qed.

Lemma highest_ge L d : L <= highest L d /\ forall x, In x d -> x <= highest L d.
Proof.
  unfold highest. induction d as [|y d [A B]]; cbn [fold_right In]; split; try lia.
  intros x [->|I%B]; lia.
Qed.
Lemma highest_in L d : d <> [] -> at_least L d -> In (highest L d) d.
Proof.
  intros N D. assert (H : highest L d = L \/ In (highest L d) d).
  { clear. unfold highest. induction d; cbn [fold_right In]; [auto|].
    destruct (Z.max_spec a (fold_right Z.max L d)) as [[_ ->]|[_ ->]]; tauto. }
  destruct H as [H|H]; [|exact H]. destruct d as [|x d]; [easy|]. left.
  pose proof (D x (in_eq _ _)). pose proof (proj2 (highest_ge L (x :: d)) x (in_eq _ _)). lia.
Qed.
Lemma count_above L d v : highest L d < v -> count d v = 0.
Proof.
  intros. pose proof (count_nonneg d v). pose proof (proj2 (highest_ge L d) v) as I.
  rewrite count_in in I. lia.
Qed.

Lemma total_point h x m : forall a, a <= m + 1 ->
  total (fun v => Z.b2z (x =? v) * h v) (range a m) = if (a <=? x) && (x <=? m) then h x else 0.
Proof.
  refine (down_from _ _ _ _).
  - rewrite range_nil, total_nil by lia. destruct (Z.leb_spec (m + 1) x), (Z.leb_spec x m); cbn [andb]; lia.
  - intros a Ha IH. rewrite range_cons, total_cons, IH by lia.
    destruct (Z.eqb_spec x a), (Z.leb_spec (a + 1) x), (Z.leb_spec a x), (Z.leb_spec x m); cbn [andb Z.b2z]; subst; lia.
Qed.
Lemma by_counts L d h : at_least L d -> total h d = total (fun v => count d v * h v) (range L (highest L d)).
Proof.
  destruct (highest_ge L d) as [A B]. revert A B. generalize (highest L d). intros m A B D.
  induction d as [|x d IH].
  - induction (range L m); [reflexivity|]. rewrite total_cons, count_nil. lia.
  - rewrite (total_ext _ (fun v => Z.b2z (x =? v) * h v + count d v * h v) (range L m))
      by (intros; rewrite count_cons; lia).
    rewrite total_cons, total_add, total_point, IH; try lia; try (intros ? ?; auto with datatypes).
    pose proof (D x (in_eq _ _)). pose proof (B x (in_eq _ _)).
    destruct (Z.leb_spec L x), (Z.leb_spec x m); cbn [andb]; lia.
Qed.
Lemma sum_of_sequence L d : at_least L d -> sum (sequence L d) = Z.of_nat (length d).
Proof.
  intros D. transitivity (total (fun _ => 1) d).
  - rewrite (by_counts L d) by easy. apply total_ext. lia.
  - clear. induction d; [reflexivity|]. rewrite total_cons. cbn [length]. lia.
Qed.
