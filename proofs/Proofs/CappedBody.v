(* A game under a cap is a series of games against the body, one for each number of faces that
   the opponent takes off the cap. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Classification Capped Basics.
Import ListNotations.
Open Scope Z_scope.

Notation size d := (Z.of_nat (length d)).

Definition below (M : Z) (b : die) : Prop := forall x, In x b -> x < M.

(* The body b, with C faces at the cap, loses to no opponent that has k fewer faces at the cap.
   The list e holds the opponent's other faces. The number k may be negative. *)
Definition withstands (L M : Z) (b : die) (C k : Z) : Prop :=
  forall e, at_least L e -> size e = size b + k -> sum e = sum b + k * M ->
    total (worth b) e <= k * (size b + C).

(** Totals and worths. *)

(* The total of a constant is a multiple of the number of faces. *)
Lemma total_constant a e : total (fun _ => a) e = size e * a.
Proof.
  induction e as [|x e IH]; [reflexivity|]. rewrite total_cons. cbn [length]. lia.
Qed.

(* Equal faces contribute equally to a total. *)
Lemma total_copies h x n : total h (repeat x n) = Z.of_nat n * h x.
Proof.
  induction n as [|n IH]; [reflexivity|]. cbn [repeat]. rewrite total_cons. lia.
Qed.

(* The number of faces is the total of the constant 1. *)
Lemma size_as_total e : size e = total (fun _ => 1) e.
Proof. rewrite total_constant. lia. Qed.

(* A lower bound on the faces bounds their sum. *)
Lemma sum_lower_bound L e : at_least L e -> size e * L <= sum e.
Proof. intros H. rewrite <- total_constant, <- total_id. now apply total_le. Qed.

(* An upper bound on the faces bounds their sum. *)
Lemma sum_upper_bound M e : (forall x, In x e -> x <= M) -> sum e <= size e * M.
Proof. intros H. rewrite <- total_constant, <- total_id. now apply total_le. Qed.

(* A higher face is worth at least as much. *)
Lemma worth_monotone b u v : u <= v -> worth b u <= worth b v.
Proof. intros H. apply total_le. intros x _. lia. Qed.

(* At best a face beats every face of b, and at worst it loses to all of them. *)
Lemma worth_bounds b v : - size b <= worth b v <= size b.
Proof.
  unfold worth. induction b as [|x b IH]; [easy|]. rewrite total_cons. cbn [length]. lia.
Qed.

(* A face above all of b beats every face of b. *)
Lemma worth_over_all b v : below v b -> worth b v = size b.
Proof. intros H. rewrite size_as_total. apply total_ext. intros x I%H. lia. Qed.

(* In particular, a face above the highest face of b beats every face of b. *)
Lemma worth_over_highest L b v : highest L b < v -> worth b v = size b.
Proof.
  intros H. apply worth_over_all. intros x I%(proj2 (highest_ge L b)). lia.
Qed.

(** The body. *)

(* The body has the faces of the die that lie below the cap. *)
Lemma in_body M d x : In x (body M d) <-> In x d /\ x < M.
Proof. unfold body. now rewrite filter_In, Z.ltb_lt. Qed.

(* The body lies below the cap. *)
Lemma body_below M d : below M (body M d).
Proof. now intros x I%in_body. Qed.

(* The body keeps the lower bound of the die. *)
Lemma body_at_least L M d : within L M d -> at_least L (body M d).
Proof. now intros D x [I%D _]%in_body. Qed.

(* A total over a die splits into the body's part and the cap's part. *)
Lemma total_body L M d h : within L M d -> total h d = total h (body M d) + count d M * h M.
Proof.
  induction d as [|x d IH]; intros D; [reflexivity|].
  pose proof (D x (in_eq _ _)) as Hx.
  rewrite total_cons, count_cons, IH by (intros y I; apply D; now right).
  unfold body. cbn [filter]. destruct (Z.ltb_spec x M), (Z.eqb_spec x M) as [->|]; try lia.
  - rewrite total_cons. cbn [Z.b2z]. lia.
  - cbn [Z.b2z]. lia.
Qed.

(* The number of faces and their sum split in the same way. *)
Lemma size_and_sum_body L M d : within L M d ->
  size d = size (body M d) + count d M /\ sum d = sum (body M d) + count d M * M.
Proof.
  intros D. rewrite !size_as_total, <- !total_id, !(total_body L M d _ D). lia.
Qed.

(* Against the whole die, a face below the cap also loses to each face at the cap. *)
Lemma worth_with_cap L M d v : within L M d ->
  worth d v = worth (body M d) v + count d M * Z.sgn (v - M).
Proof. exact (total_body L M d (fun y => Z.sgn (v - y))). Qed.

(* The sum of the faces after those above the cap are cut down to it. *)
Definition cut_sum (M : Z) (e : die) : Z := total (Z.min M) e.

(* Faces above the cap can be cut down to it and the excess spread over the other faces.
   Against a body this loses nothing, because a face at the cap already beats all of it. *)
Lemma fit_under_cap L M b e : L <= M -> below M b -> at_least L e ->
  forall S, cut_sum M e <= S <= size e * M ->
  exists f, within L M f /\ length f = length e /\ sum f = S
            /\ total (worth b) e <= total (worth b) f.
Proof.
  intros LM B. induction e as [|x e IH]; intros He S HS.
  - exists []. cbn in *. split; [easy|lia].
  - change (cut_sum M (x :: e)) with (Z.min M x + cut_sum M e) in HS.
    cbn [length] in HS. pose proof (He x (in_eq _ _)) as Hx.
    assert (Cut : cut_sum M e <= size e * M).
    { rewrite <- total_constant. apply total_le. lia. }
    set (y := Z.max (Z.min M x) (S - size e * M)).
    destruct (IH (fun z I => He z (in_cons _ _ _ I)) (S - y)) as (f & F & Len & Sum & Tot); [lia|].
    assert (Better : worth b x <= worth b y).
    { apply total_le. intros z I%B. lia. }
    exists (y :: f). rewrite sum_cons, !total_cons. cbn [length]. split; [|lia].
    intros z [<-|I%F]; lia.
Qed.

(* An unbeatable die withstands each k: fit the opponent's other faces under the cap, and add
   its faces at the cap. *)
Lemma unbeatable_withstands L M d k : L <= M -> within L M d -> unbeatable_under L M d ->
  k <= count d M -> withstands L M (body M d) (count d M) k.
Proof.
  intros LM D U K e He Size Sum. destruct (size_and_sum_body L M d D) as [Sized Sumd].
  pose proof (body_below M d) as B. pose proof (count_nonneg d M) as HC.
  destruct (fit_under_cap L M _ e LM B He (sum e)) as (f & F & Lenf & Sumf & Better).
  { split.
    - rewrite <- total_id. apply total_le. lia.
    - assert (sum (body M d) <= size (body M d) * M) by (apply sum_upper_bound; intros x I%B; lia).
      rewrite Size. lia. }
  assert (Score : score (f ++ repeat M (Z.to_nat (count d M - k))) d <= 0).
  { apply U.
    - rewrite app_length, repeat_length. lia.
    - rewrite <- total_id, total_app, total_copies, total_id, Z2Nat.id; lia.
    - intros x [I%F| ->%repeat_spec]%in_app_or; lia. }
  rewrite score_total, total_app, total_copies, Z2Nat.id in Score by lia.
  rewrite (worth_with_cap L M d M D), Z.sub_diag, (worth_over_all _ _ B) in Score.
  assert (Loss : total (fun x => worth (body M d) x + - count d M) f <= total (worth d) f).
  { apply total_le. intros x _. rewrite (worth_with_cap L M d x D).
    destruct (Z.sgn_spec (x - M)) as [[_ ->]|[[_ ->]|[_ ->]]]; lia. }
  rewrite total_add, total_constant, Lenf, Size in Loss. cbn [Z.sgn] in Score. lia.
Qed.

(* A die that withstands each k is unbeatable: split the opponent into its body and its cap. *)
Lemma withstands_unbeatable L M d : within L M d ->
  (forall k, k <= count d M -> withstands L M (body M d) (count d M) k) -> unbeatable_under L M d.
Proof.
  intros D W e Len Sum He. pose proof (count_nonneg e M) as HC.
  destruct (size_and_sum_body L M d D) as [Sized Sumd].
  destruct (size_and_sum_body L M e He) as [Sizee Sume].
  assert (Size : size (body M e) = size (body M d) + (count d M - count e M)) by lia.
  assert (Bound : total (worth (body M d)) (body M e)
                  <= (count d M - count e M) * (size (body M d) + count d M)).
  { apply W; [lia|now apply body_at_least|exact Size|lia]. }
  rewrite score_total, (total_body L M e _ He), (worth_with_cap L M d M D), Z.sub_diag.
  rewrite (worth_over_all _ _ (body_below M d)).
  rewrite (total_ext _ (fun x => worth (body M d) x + - count d M)).
  - rewrite total_add, total_constant, Size. cbn [Z.sgn]. lia.
  - intros x I%body_below. rewrite (worth_with_cap L M d x D), Z.sgn_neg; lia.
Qed.

(* With k = 0 the game is the body's own game, without a cap. *)
Lemma withstands_zero L M b C : withstands L M b C 0 <-> unbeatable L b.
Proof.
  split.
  - intros W e Len Sum He. apply (W e He); lia.
  - intros U e He Size Sum. apply (U e); [lia|lia|exact He].
Qed.

(** The most even die. *)

(* A range holds exactly the integers between its ends. *)
Lemma in_range_iff a b x : In x (range a b) <-> a <= x <= b.
Proof.
  unfold range. rewrite in_map_iff. split.
  - intros (i & <- & I%in_seq). lia.
  - intros H. exists (Z.to_nat (x - a)). rewrite in_seq. lia.
Qed.

(* If S = n q + r with 0 <= r < n, the most even die has r faces at q + 1 and the others at q. *)
Lemma total_most_even h n S q r : S = n * q + r -> 0 <= r < n ->
  total h (most_even n S) = (n - r) * h q + r * h (q + 1).
Proof.
  intros HS Hr. unfold most_even.
  assert (Tail : forall a, a <= n -> 0 <= a ->
    total h (map (fun i => (S + i) / n) (range a (n - 1)))
    = (n - a) * h q + Z.min r (n - a) * (h (q + 1) - h q)).
  { refine (down_from _ _ _ _).
    - intros _. rewrite range_nil, Z.min_r by lia. cbn [map]. rewrite total_nil. lia.
    - intros a Ha IH Pos. rewrite range_cons by lia. cbn [map]. rewrite total_cons, IH by lia.
      destruct (Z_lt_le_dec (r + a) n).
      + rewrite <- (Z.div_unique (S + a) n q (r + a)), !Z.min_l; lia.
      + rewrite <- (Z.div_unique (S + a) n (q + 1) (r + a - n)), !Z.min_r; lia. }
  rewrite Tail, Z.min_l; lia.
Qed.

(* The most even die has the number of faces and the sum that it is asked for. *)
Lemma most_even_size_and_sum n S : 0 < n -> size (most_even n S) = n /\ sum (most_even n S) = S.
Proof.
  intros N. pose proof (Z.div_mod S n) as Div. pose proof (Z.mod_pos_bound S n N) as Mod.
  rewrite size_as_total, <- total_id, !(total_most_even _ n S (S / n) (S mod n)); lia.
Qed.

(* The most even die keeps any lower bound that its mean keeps. *)
Lemma most_even_at_least L n S : n * L <= S -> at_least L (most_even n S).
Proof.
  intros H x (i & <- & I%in_range_iff)%in_map_iff. apply Z.div_le_lower_bound; lia.
Qed.

(* The most even die keeps any upper bound that its mean keeps. *)
Lemma most_even_at_most m n S x : S <= n * m -> In x (most_even n S) -> x <= m.
Proof.
  intros H (i & <- & I%in_range_iff)%in_map_iff.
  apply Z.lt_succ_r, Z.div_lt_upper_bound; lia.
Qed.

(* The score of the even split: one face from the cap is pooled with the body and shared out. *)
Definition even_split (M : Z) (b : die) : Z :=
  total (worth b) (most_even (size b + 1) (sum b + M)).

(* The threshold E is the score of the even split, less the size of the body. *)
Lemma E_even_split M d : E M d = even_split M (body M d) - size (body M d).
Proof. reflexivity. Qed.
