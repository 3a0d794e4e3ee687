(* Dice as multisets: sorting them, counting them by injections, and adding them up by layers. *)
Require Import ZArith List Lia Permutation Sorted.
From Counterdice Require Import Dice Basics RangeSums LeastBasics.
Import ListNotations.
Open Scope Z_scope.

Lemma sum_perm a b : Permutation a b -> sum a = sum b.
Proof. intros Same. rewrite <- !total_id. now apply total_perm. Qed.

Lemma size_perm a b : Permutation a b -> size a = size b.
Proof. intros Same. rewrite !size_total. now apply total_perm. Qed.

Lemma score_perm e a b : Permutation a b -> score e a = score e b.
Proof. intros Same. rewrite !score_total. apply total_ext. intros x _. now apply total_perm. Qed.

Lemma size_nonneg d : 0 <= size d.
Proof. unfold size. lia. Qed.

Lemma at_least_cons L x d : at_least L (x :: d) <-> L <= x /\ at_least L d.
Proof. unfold at_least. cbn. intuition (subst; auto). Qed.

Lemma total_nonneg h l : (forall x, In x l -> 0 <= h x) -> 0 <= total h l.
Proof. intros H. rewrite <- (total_le (fun _ => 0) h l H), total_constant. lia. Qed.

Lemma face_le_sum d x : at_least 0 d -> In x d -> x <= sum d.
Proof. intros D Face. rewrite <- total_id. now apply (term_le_total (fun x => x)). Qed.

(** * Sorting *)

Fixpoint insert (x : Z) (d : die) : die :=
  match d with
  | y :: r => if x <=? y then x :: d else y :: insert x r
  | [] => [x]
  end.
Definition sort (d : die) : die := fold_right insert [] d.

Lemma sorted_cons x d : StronglySorted Z.le (x :: d) <-> StronglySorted Z.le d /\ at_least x d.
Proof.
  unfold at_least. rewrite <- Forall_forall. split; [apply StronglySorted_inv | now constructor].
Qed.

Lemma insert_perm x d : Permutation (insert x d) (x :: d).
Proof.
  induction d as [|y r IH]; cbn; [easy|]. destruct (x <=? y); [easy|]. rewrite IH. constructor.
Qed.

Lemma sort_perm d : Permutation (sort d) d.
Proof. induction d as [|x d IH]; cbn; [easy|]. rewrite insert_perm. now constructor. Qed.

Lemma sort_sorted d : StronglySorted Z.le (sort d).
Proof.
  induction d as [|x d IH]; [constructor|]. cbn. fold (sort d).
  induction (sort d) as [|y r IHr]; cbn; [repeat constructor|].
  pose proof IH as [Rest Above]%sorted_cons. destruct (Z.leb_spec x y); apply sorted_cons.
  - split; [easy|]. intros z [<-|Face%Above]; lia.
  - split; [auto|]. intros z. rewrite insert_perm. intros [<-|Face%Above]; lia.
Qed.

Lemma sorted_unique a : forall b,
  StronglySorted Z.le a -> StronglySorted Z.le b -> Permutation a b -> a = b.
Proof.
  induction a as [|x a IH]; intros b A B Same; [symmetry; now apply Permutation_nil|].
  destruct b as [|y b]; [now apply Permutation_sym, Permutation_nil in Same|].
  apply sorted_cons in A as [A Lx], B as [B Ly].
  assert (X : In x (y :: b)) by (rewrite <- Same; now left).
  assert (Y : In y (x :: a)) by (rewrite Same; now left).
  assert (x = y) as <- by (destruct X as [|X%Ly], Y as [|Y%Lx]; lia).
  f_equal. eauto using Permutation_cons_inv.
Qed.

Lemma highest_face_first d : d <> [] ->
  exists t r, Permutation d (t :: r) /\ forall x, In x r -> x <= t.
Proof.
  induction d as [|y [|z d] IH]; intros Some; [easy | now exists y, [] |].
  destruct IH as (t & r & Split & Top); [easy|]. destruct (Z_le_gt_dec y t).
  - exists t, (y :: r). split; [rewrite Split; constructor | intros x [<-|Face]; auto].
  - exists y, (t :: r). split; [now rewrite Split | intros x [<-|Face%Top]; lia].
Qed.

(** * Counting *)

Lemma injection_length {A} (R : A -> A -> Prop) a : forall b, NoDup a ->
  (forall x, In x a -> exists y, In y b /\ R x y) ->
  (forall x x' y, In x a -> In x' a -> R x y -> R x' y -> x = x') ->
  (length a <= length b)%nat.
Proof.
  induction a as [|x a IH]; intros b Once Image One; [cbn; lia|].
  apply NoDup_cons_iff in Once as [New Once].
  destruct (Image x) as (y & (l & r & ->)%in_split & Rxy); [now left|].
  rewrite app_length. cbn. rewrite Nat.add_succ_r, <- app_length. apply le_n_S, IH; trivial.
  - intros x' Hx'. destruct (Image x') as (y' & [<-|Hy']%in_elt_inv & Rxy'); [now right | | eauto].
    destruct New. rewrite (One x x' y'); cbn; auto.
  - intros u v w Hu Hv. apply One; now right.
Qed.

(** * Layers *)

Lemma total_swap (f : Z -> Z -> Z) a b :
  total (fun x => total (f x) b) a = total (fun y => total (fun x => f x y) a) b.
Proof.
  induction a as [|x a IH].
  - rewrite (total_ext _ (fun _ => 0) b), total_constant by easy. rewrite total_nil. lia.
  - rewrite total_cons, IH, <- total_add. reflexivity.
Qed.

Lemma sum_of_steps h x : forall m, 0 <= m -> 0 <= x ->
  total (fun v => (h (v + 1) - h v) * Z.b2z (v <? x)) (range 0 (m - 1)) = h (Z.min x m) - h 0.
Proof.
  refine (up_from _ _ _ _).
  - intros Hx. rewrite range_nil, total_nil, Z.min_r; lia.
  - intros m Hm IH Hx. replace (m + 1 - 1) with (m - 1 + 1) by lia.
    rewrite total_range_step, IH by lia. replace (m - 1 + 1) with m by lia.
    destruct (Z.ltb_spec m x); [rewrite !Z.min_r | rewrite !Z.min_l]; cbn [Z.b2z]; lia.
Qed.

Definition above (d : die) (v : Z) : Z := total (fun x => Z.b2z (v <? x)) d.

(* Summation by parts. *)
Lemma by_layers h m d : 0 <= m -> (forall x, In x d -> 0 <= x <= m) ->
  total h d = size d * h 0 + total (fun v => (h (v + 1) - h v) * above d v) (range 0 (m - 1)).
Proof.
  intros Hm Within. unfold above.
  rewrite (total_ext _ _ (range _ _) (fun v _ => eq_sym (total_scale _ _ d))), total_swap.
  unfold size. rewrite <- total_constant, <- total_add. apply total_ext. intros x Face%Within.
  rewrite sum_of_steps, Z.min_l; lia.
Qed.

Lemma worth_bounds d v : - size d <= worth d v <= size d.
Proof. unfold worth. induction d; autorewrite with parts; lia. Qed.
