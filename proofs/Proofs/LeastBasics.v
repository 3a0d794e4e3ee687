(* Tools for the theorems on the least advantage. Faces start at 0 and have no cap. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Basics RangeSums.
Import ListNotations.
Open Scope Z_scope.

(* The number of faces, as an integer. *)
Definition size (d : die) : Z := Z.of_nat (length d).

(* No die of d's collective scores more than t against d. *)
Definition concedes_at_most (d : die) (t : Z) : Prop :=
  forall e, size e = size d -> sum e = sum d -> at_least 0 e -> score e d <= t.

(* A die scores zero against itself. *)
Lemma concedes_nonneg d t : at_least 0 d -> concedes_at_most d t -> 0 <= t.
Proof. intros D Safe. rewrite <- (self_score d). now apply Safe. Qed.

(** * Dice made of parts *)

Definition copies (k : Z) (d : die) : die := concat (repeat d (Z.to_nat k)).

Lemma size_nil : size [] = 0.
Proof. reflexivity. Qed.

Lemma size_cons x d : size (x :: d) = 1 + size d.
Proof. unfold size. cbn [length]. lia. Qed.

Lemma size_total d : size d = total (fun _ => 1) d.
Proof. rewrite total_constant. unfold size. lia. Qed.

Lemma size_app a b : size (a ++ b) = size a + size b.
Proof. now rewrite !size_total, total_app. Qed.

Lemma sum_nil : sum [] = 0.
Proof. reflexivity. Qed.

Lemma sum_app a b : sum (a ++ b) = sum a + sum b.
Proof. now rewrite <- !total_id, total_app. Qed.

Lemma total_copies h k d : 0 <= k -> total h (copies k d) = k * total h d.
Proof.
  intros Hk. unfold copies. rewrite <- (Z2Nat.id k Hk) at 2.
  induction (Z.to_nat k); [reflexivity|]. cbn [repeat concat]. rewrite total_app. lia.
Qed.

Lemma size_copies k d : 0 <= k -> size (copies k d) = k * size d.
Proof. rewrite !size_total. apply total_copies. Qed.

Lemma sum_copies k d : 0 <= k -> sum (copies k d) = k * sum d.
Proof. rewrite <- !total_id. apply total_copies. Qed.

(* "autorewrite with parts" takes sizes, sums and totals part by part. *)
#[export] Hint Rewrite size_nil size_cons size_app sum_nil sum_cons sum_app : parts.
#[export] Hint Rewrite total_nil total_cons total_app : parts.
#[export] Hint Rewrite size_copies sum_copies total_copies using lia : parts.

Lemma in_copies x k d : In x (copies k d) -> In x d.
Proof. now intros (part & ->%repeat_spec & Hx)%in_concat. Qed.

Lemma at_least_app L a b : at_least L a -> at_least L b -> at_least L (a ++ b).
Proof. intros A B x [I|I]%in_app_or; auto. Qed.

Lemma at_least_copies L k d : at_least L d -> at_least L (copies k d).
Proof. intros D x I%in_copies. auto. Qed.

(* If the mean is above b, then so is a face. *)
Lemma face_above b d : size d * b < sum d -> exists x, In x d /\ b < x.
Proof.
  induction d as [|x d IH]; autorewrite with parts; intros Large; [lia|].
  destruct (Z_lt_le_dec b x); [exists x; auto with datatypes|].
  destruct IH as (y & Face & Above); [lia|]. exists y. auto with datatypes.
Qed.

(** * Worth, by the faces below *)

Definition below (d : die) (v : Z) : Z := total (fun y => Z.b2z (y <? v)) d.

Lemma below_cons x d v : below (x :: d) v = Z.b2z (x <? v) + below d v.
Proof. reflexivity. Qed.

Lemma worth_by_below d v : worth d v = 2 * below d v + count d v - size d.
Proof.
  unfold worth. induction d as [|x d IH]; [reflexivity|].
  rewrite total_cons, below_cons, count_cons, size_cons.
  destruct (Z.ltb_spec x v), (Z.eqb_spec x v); cbn [Z.b2z]; lia.
Qed.

Lemma below_lowest L d v : at_least L d -> v <= L -> below d v = 0.
Proof.
  intros D Hv. unfold below. rewrite (total_ext _ (fun _ => 0)), total_constant; [lia|].
  intros x Hx%D. destruct (Z.ltb_spec x v); cbn [Z.b2z]; lia.
Qed.

Lemma count_absent d v : ~ In v d -> count d v = 0.
Proof. rewrite count_in. pose proof (count_nonneg d v). lia. Qed.

(** * The natural collective *)

(* The faces are not negative, and have the mean (n + 1)/2. There may be any number of them. *)
Definition centred (n : Z) (e : die) : Prop := at_least 0 e /\ 2 * sum e = size e * (n + 1).

Definition natural (n : Z) (d : die) : Prop := size d = n /\ centred n d.

(* What a height is worth beyond the line 2v - (n + 1), which adds up to 0 over a centred die. *)
Definition surplus (d : die) (v : Z) : Z := worth d v - (2 * v - (size d + 1)).

Lemma centred_app n a b : centred n a -> centred n b -> centred n (a ++ b).
Proof. intros [] []. split; [now apply at_least_app|]. autorewrite with parts. lia. Qed.

Lemma centred_copies n k e : 0 <= k -> centred n e -> centred n (copies k e).
Proof. intros Hk []. split; [now apply at_least_copies|]. autorewrite with parts. nia. Qed.

Lemma score_by_surplus d e : centred (size d) e -> score e d = total (surplus d) e.
Proof.
  intros [_ Mean].
  rewrite (total_ext _ (fun v => worth d v + (size d + 1 + -2 * (v - 0))))
    by (intros; unfold surplus; lia).
  rewrite total_add, total_line, score_total. fold (size e). lia.
Qed.

Lemma surplus_bounded n d t e :
  natural n d -> concedes_at_most d t -> natural n e -> total (surplus d) e <= t.
Proof.
  intros (<- & _ & SumD) Safe [Size Centred]. rewrite <- score_by_surplus by easy.
  destruct Centred. apply Safe; trivial. lia.
Qed.

Lemma surplus_step d v : surplus d (v + 1) = surplus d v + count d v + count d (v + 1) - 2.
Proof. unfold surplus. rewrite worth_step. unfold gain. lia. Qed.

Lemma surplus_at_zero d : at_least 0 d -> surplus d 0 = count d 0 + 1.
Proof. intros D. unfold surplus. rewrite worth_by_below, (below_lowest 0) by easy. lia. Qed.
