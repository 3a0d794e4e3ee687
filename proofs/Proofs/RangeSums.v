(* Sums over lists and over ranges of integers. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Basics.
Import ListNotations.
Open Scope Z_scope.

(* A range holds exactly the integers between its ends. *)
Lemma in_range a b x : In x (range a b) <-> a <= x <= b.
Proof.
  unfold range. rewrite in_map_iff. split.
  - intros (i & Hx & Hi). apply in_seq in Hi. lia.
  - intros Hx. exists (Z.to_nat (x - a)). rewrite in_seq. lia.
Qed.

(* Every range is a shifted copy of one that starts at 0. *)
Lemma range_from_zero a b : range a b = map (fun i => a + i) (range 0 (b - a)).
Proof. unfold range. rewrite map_map, Z.sub_0_r. reflexivity. Qed.

(* Summing over the images of a list is summing the composed function. *)
Lemma total_map h f l : total h (map f l) = total (fun x => h (f x)) l.
Proof. unfold total. now rewrite map_map. Qed.

(* A constant adds up to the length of the list times that constant. *)
Lemma total_constant c l : total (fun _ => c) l = Z.of_nat (length l) * c.
Proof.
  induction l as [|x l IH]; [reflexivity|].
  rewrite total_cons, IH. cbn [length]. lia.
Qed.

(* Extending a range by one adds one term to a sum over it. *)
Lemma total_range_step h a b : a <= b + 1 ->
  total h (range a (b + 1)) = total h (range a b) + h (b + 1).
Proof.
  intros Hab. unfold range.
  replace (Z.to_nat (b + 1 - a + 1)) with (S (Z.to_nat (b - a + 1))) by lia.
  rewrite seq_S, map_app, total_app. cbn [map]. rewrite total_cons, total_nil, Z.add_0_r.
  do 2 f_equal. lia.
Qed.

(* If no term is negative, then no term exceeds the sum. *)
Lemma term_le_total h l x : (forall y, In y l -> 0 <= h y) -> In x l -> h x <= total h l.
Proof.
  intros Hnonneg Hx. destruct (in_split x l Hx) as (before & behind & ->).
  assert (Hrest : total (fun _ => 0) (before ++ behind) <= total h (before ++ behind)).
  { apply total_le. intros y Hy. apply Hnonneg. rewrite in_app_iff in *. cbn [In]. tauto. }
  rewrite total_constant in Hrest. rewrite total_app in *. rewrite total_cons. lia.
Qed.
