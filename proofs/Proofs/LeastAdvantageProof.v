(* The theorems of Statements/LeastAdvantage.v, from the bounds on single dice. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Boxes LeastAdvantage Computed.Least.
From Counterdice Require Import LeastBasics LeastPalindrome LeastLowerBound LeastSafeDice.
From Counterdice Require Import LeastGaps LeastLargeSums.
Open Scope Z_scope.

Lemma member_iff n S d : 0 <= n ->
  in_collective (Z.to_nat n) S 0 None d <-> size d = n /\ sum d = S /\ at_least 0 d.
Proof. unfold in_collective, well_formed, in_bounds, at_least, size. intuition lia. Qed.

Lemma advantage_conceded n S d a : 0 <= n -> has_advantage n S d a ->
  size d = n /\ sum d = S /\ at_least 0 d /\ concedes_at_most d a.
Proof.
  intros Hn [(Size & Sum & D)%member_iff [Bound _]]; trivial. repeat split; trivial.
  intros e SizeE SumE E. apply Bound, member_iff; intuition lia.
Qed.

(* A collective that holds a die has a least advantage, which is at most what that die concedes. *)
Lemma least_exists n S d : size d = n -> sum d = S -> at_least 0 d ->
  exists a, has_least_advantage n S a /\ forall t, concedes_at_most d t -> a <= t.
Proof.
  intros Size Sum D. assert (Hn : 0 <= n) by (unfold size in Size; lia).
  assert (Member : in_collective (Z.to_nat n) S 0 None d) by now apply member_iff.
  pose proof (least_advantage_spec (Z.to_nat n) S 0 None) as Least.
  destruct (least_advantage _ _ _ _) as [a|]; [|now destruct (Least d)].
  exists a. split; [exact Least|]. intros t Safe.
  pose proof (advantage_is_greatest_score _ _ _ _ d Member) as Advantage.
  rewrite (proj2 Least d _ Member Advantage).
  destruct Advantage as (_ & e & He%member_iff & <-); [|easy]. apply Safe; intuition lia.
Qed.

Lemma twice_half_product n k : Z.Even n \/ Z.Even k -> 2 * (n * k / 2) = n * k.
Proof. intros [[m ->]|[m ->]]; Z.div_mod_to_equations; lia. Qed.

Lemma twice_natural n : 2 * (n * (n + 1) / 2) = n * (n + 1).
Proof.
  apply twice_half_product. destruct (Z.Even_or_Odd n) as [|[m ->]]; [now left|].
  right. exists (m + 1). lia.
Qed.

Lemma twice_threshold n : 2 * (n * (n * n - 3) / 2) = n * (n * n - 3).
Proof.
  apply twice_half_product. destruct (Z.Even_or_Odd n) as [|[m ->]]; [now left|].
  right. exists (2 * m * (m + 1) - 1). lia.
Qed.

(** * The natural collectives *)

Lemma natural_conceded n d a : 0 <= n -> has_advantage n (n * (n + 1) / 2) d a ->
  natural n d /\ concedes_at_most d a.
Proof.
  intros Hn (Size & Sum & D & Safe)%advantage_conceded; [|easy].
  pose proof (twice_natural n). repeat split; trivial. lia.
Qed.

Lemma natural_least n d : natural n d ->
  exists a, has_least_advantage n (n * (n + 1) / 2) a
            /\ (if Z.even n then n / 2 - 2 else (n - 7) / 2) <= a
            /\ forall t, concedes_at_most d t -> a <= t.
Proof.
  intros (Size & D & Sum). pose proof (twice_natural n).
  destruct (least_exists n (n * (n + 1) / 2) d) as (a & Least & Upper); [easy | lia | easy |].
  exists a. split; [easy|]. split; [|easy].
  destruct Least as [[safest [Natural Safe]%natural_conceded] _]; [|unfold size in Size; lia].
  now apply natural_lower_bound with safest.
Qed.

Theorem least_advantage_palindrome_holds : least_advantage_palindrome.
Proof.
  intros n d a Hn [Natural Safe]%natural_conceded Small; [|lia].
  apply (palindrome n a); trivial. Z.div_mod_to_equations. lia.
Qed.

Theorem least_advantage_lower_bound_holds : least_advantage_lower_bound.
Proof.
  intros n Hn. destruct (natural_least n (ones 1 n)) as (a & Least & Lower & _); [|now exists a].
  unfold ones. repeat split; [| now apply at_least_progression |];
    rewrite ?sum_progression, size_progression; lia.
Qed.

Theorem least_advantage_even_holds : least_advantage_even.
Proof.
  intros n Even Hn. pose proof (proj2 (Z.even_spec n) Even) as Parity. destruct Even as [m ->].
  destruct (even_safe_die m) as (d & Natural & Safe); [lia|].
  destruct (natural_least _ d Natural) as (a & Least & Lower & Upper).
  rewrite Parity in Lower. apply Upper in Safe.
  now replace (2 * m / 2 - 2) with a by (Z.div_mod_to_equations; lia).
Qed.

Theorem least_advantage_odd_holds : least_advantage_odd.
Proof.
  intros n Odd Hn. pose proof (proj2 (Z.odd_spec n) Odd) as Parity. destruct Odd as [m ->].
  destruct (odd_safe_die m) as (d & Natural & Safe); [lia|].
  destruct (natural_least _ d Natural) as (a & Least & Lower & Upper).
  rewrite <- Z.negb_odd, Parity in Lower. cbn [negb] in Lower. apply Upper in Safe.
  now replace ((2 * m + 1 - 7) / 2) with a by (Z.div_mod_to_equations; lia).
Qed.

Theorem least_advantage_natural_holds : least_advantage_natural.
Proof.
  exact (conj least_advantage_lower_bound_holds
           (conj least_advantage_even_holds least_advantage_odd_holds)).
Qed.

(** * Large sums *)

Theorem least_advantage_large_sums_holds : least_advantage_large_sums.
Proof.
  intros n S Hn Large. pose proof (twice_threshold n).
  destruct (large_sum_safe_die n S) as (d & Size & Sum & D & Safe); [lia..|].
  destruct (least_exists n S d Size Sum D) as (a & Least & Upper). apply Upper in Safe.
  enough (n - 2 <= a) by now replace (n - 2) with a by lia.
  destruct Least as [[safest (? & ? & ? & ?)%advantage_conceded] _]; [|lia].
  assert (n * n * 3 <= n * n * n) by (apply Z.mul_le_mono_nonneg_l; nia).
  enough (n - 2 * 1 - 0 <= a) by lia. apply (lowering_into_gaps n safest); trivial; nia.
Qed.

(** * The sums of evenly spaced dice *)

Lemma divided_upwards_spec a g : 0 < g -> g * (divided_upwards a g - 1) < a <= g * divided_upwards a g.
Proof. intros Hg. unfold divided_upwards. Z.div_mod_to_equations. lia. Qed.

Theorem least_advantage_spaced_holds : least_advantage_spaced.
Proof.
  intros n g Hn Hg S least. pose proof (twice_natural n) as Twice.
  assert (Total : g * (n * (n + 1)) = 2 * (S + n)) by (rewrite <- Twice; lia).
  pose proof (divided_upwards_spec n g ltac:(lia)) as C.
  pose proof (divided_upwards_spec (n - 1) g ltac:(lia)) as C'.
  set (c := divided_upwards n g) in *. set (c' := divided_upwards (n - 1) g) in *.
  clearbody S c c'. clear Twice.
  assert (Lower : forall T d a, S <= T -> has_advantage n T d a -> least <= a).
  { intros T d a Greater (Size & Sum & D & Safe)%advantage_conceded; [|lia].
    assert (Near : 1 <= c' <= c /\ c <= c' + 1 /\ 2 * c' <= n + 1) by (clear - C C' Hg Hn; nia).
    assert (Saved : n - (c - c') <= g * c') by (assert (c = c' \/ c = c' + 1) as [-> | ->]; lia).
    enough (n - 2 * c' - (c - c') <= a) by lia.
    assert (Pairs : 0 < n * (n + 1)) by nia.
    assert (2 * (n * (n + 1)) <= g * (n * (n + 1))) by now apply Z.mul_le_mono_pos_r.
    apply (lowering_into_gaps n d); trivial; [lia..|].
    apply Z.lt_le_trans with (g * c' * (n * (n + 1))); [apply Z.mul_lt_mono_pos_r; lia|].
    replace (g * c' * (n * (n + 1))) with (2 * c' * (S + n)) by nia.
    apply Z.mul_le_mono_nonneg_l; lia. }
  split; [|exact Lower].
  destruct (spaced_safe_die n g S c c') as (d & Size & Sum & D & Safe); [easy..|].
  destruct (least_exists n S d Size Sum D) as (a & Least & Upper). apply Upper in Safe.
  enough (least <= a) by now replace least with a by lia.
  destruct Least as [[safest Advantage] _]. now apply (Lower S safest).
Qed.

(* That sum is the one for g = n - 1. *)
Theorem least_advantage_threshold_holds : least_advantage_threshold.
Proof.
  intros n Hn. destruct (least_advantage_spaced_holds n (n - 1)) as [Least _]; [lia..|].
  pose proof (twice_threshold n). pose proof (twice_natural n).
  replace (n * (n * n - 3) / 2) with ((n - 1) * (n * (n + 1) / 2) - n) by nia.
  eexists. split; [exact Least|].
  pose proof (divided_upwards_spec n (n - 1) ltac:(lia)) as [_ C].
  pose proof (divided_upwards_spec (n - 1) (n - 1) ltac:(lia)) as [_ C'].
  clear - Hn C C'. nia.
Qed.
