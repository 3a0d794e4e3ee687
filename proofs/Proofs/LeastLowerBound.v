(* Every die of the natural collective concedes n/2 - 2 if n is even, and (n - 7)/2 if n is odd.

   The surplus of a die that concedes less falls from at most 3 to at least -3, in steps of 0 or 1
   that are evenly spread. So its runs are about equally long, and there are at most seven. Then
   the middle run is long, and an opponent with about half its faces at each end of it wins. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Basics RangeSums LeastBasics LeastPalindrome.
Import ListNotations.
Open Scope Z_scope.

(* Between a positive value and one that is not, there is a step that leaves the positive. *)
Lemma last_positive h : 0 < h 0 -> forall m, 0 <= m -> h m <= 0 ->
  exists a, 0 <= a < m /\ 0 < h a /\ h (a + 1) <= 0.
Proof.
  intros Start. refine (up_from _ _ _ _); [lia|]. intros m Hm IH End.
  destruct (Z_lt_le_dec 0 (h m)) as [|Earlier]; [exists m; lia|].
  destruct (IH Earlier) as [a Ha]. exists a. lia.
Qed.

Section LowerBound.
  Variables (n t : Z) (d : die).
  Hypotheses (Natural : natural n d) (Safe : concedes_at_most d t) (Small : 2 * t + 6 <= n).
  Let u := surplus d.

  Lemma six_faces : 6 <= n.
  Proof. pose proof (concedes_nonneg d t ltac:(apply Natural) Safe). lia. Qed.

  Lemma mirror v w : 0 <= v -> 0 <= w -> v + w = n + 1 -> u w = - u v.
  Proof.
    intros Hv Hw Pair. replace w with (n + 1 - v) by lia.
    apply (surplus_mirrored n t); trivial; lia.
  Qed.

  Lemma stretches x y x' y' : 0 <= x <= y -> y <= n + 1 -> 0 <= x' -> y' <= n + 1 ->
    y - x = y' - x' -> u x - u y <= u x' - u y' + 1.
  Proof. intros. apply (equal_stretches n t); trivial; lia. Qed.

  (** * The shape of the surplus *)

  (* No step falls by 2 less than the step from v. *)
  Lemma steps_alike v : 0 <= v <= n -> forall m, 0 <= m -> m <= n + 1 ->
    m * (u v - u (v + 1) - 1) <= u 0 - u m.
  Proof.
    intros Hv. refine (up_from _ _ _ _); [lia|]. intros m Hm IH Last.
    pose proof (stretches v (v + 1) m (m + 1)). lia.
  Qed.

  Lemma start_positive : 1 <= u 0.
  Proof.
    unfold u. rewrite surplus_at_zero by apply Natural. pose proof (count_nonneg d 0). lia.
  Qed.

  (* If one step rose, none would fall. But the surplus starts positive and ends negative. *)
  Lemma never_rises v : 0 <= v <= n -> u (v + 1) <= u v.
  Proof.
    intros Hv. apply Z.nlt_ge. intros Rise.
    assert (NeverFalls : forall m, 0 <= m -> m <= n + 1 -> u 0 <= u m).
    { refine (up_from _ _ _ _); [lia|]. intros m Hm IH Last.
      pose proof (stretches m (m + 1) v (v + 1)). lia. }
    specialize (NeverFalls (n + 1)). pose proof (mirror 0 (n + 1)). pose proof start_positive. lia.
  Qed.

  Lemma descending v w : 0 <= v <= w -> w <= n + 1 -> u w <= u v.
  Proof.
    intros [Hv Hw]. revert w Hw. refine (up_from _ _ _ _); [lia|]. intros w Hw IH Last.
    pose proof (never_rises w). lia.
  Qed.

  (* The first step does not rise, so at most two faces are 0. *)
  Lemma start_at_most_3 : u 0 <= 3.
  Proof.
    pose proof six_faces. pose proof (never_rises 0) as Step. unfold u in *.
    rewrite surplus_step, surplus_at_zero in * by apply Natural.
    pose proof (count_nonneg d (0 + 1)). lia.
  Qed.

  (* If one step fell by 2, all would fall, and they are too many for that. *)
  Lemma falls_by_one v : 0 <= v <= n -> u v <= u (v + 1) + 1.
  Proof.
    intros Hv. pose proof (steps_alike v Hv (n + 1)). pose proof (mirror 0 (n + 1)).
    pose proof six_faces. pose proof start_at_most_3. nia.
  Qed.

  (* Lowering a face costs no surplus, so an opponent may have too large a sum. *)
  Lemma large_opponent e : size e = n -> (forall x, In x e -> 0 <= x <= n + 1) -> sum d <= sum e ->
    total u e <= t.
  Proof.
    pose proof six_faces. destruct Natural as (Size & D & Sum).
    intros SizeE Within Large. remember (sum e) as s eqn:Hs. revert s Large e Hs SizeE Within.
    refine (up_from _ _ _ _).
    - intros e Hs SizeE Within. apply (surplus_bounded n); trivial.
      repeat split; [easy | now intros x Hx%Within | lia].
    - intros s Large IH e Hs SizeE Within.
      destruct (face_above 0 e) as (x & (left & right & ->)%in_split & Positive); [nia|].
      pose proof (Within x (in_elt _ _ _)). pose proof (descending (x - 1) x).
      specialize (IH (left ++ x - 1 :: right)). autorewrite with parts in *.
      enough (Lowered : forall y, In y (left ++ x - 1 :: right) -> 0 <= y <= n + 1)
        by (specialize (IH ltac:(lia) SizeE Lowered); lia).
      intros y. specialize (Within y). rewrite in_app_iff in *. cbn [In] in *. intuition lia.
  Qed.

  (* An opponent with i faces at x, j at y, and the others at z. *)
  Lemma three_heights i x j y z : 0 <= i -> 0 <= j -> i + j <= n ->
    0 <= x <= n + 1 -> 0 <= y <= n + 1 -> 0 <= z <= n + 1 ->
    n * (n + 1) <= 2 * (i * x + j * y + (n - i - j) * z) ->
    i * u x + j * u y + (n - i - j) * u z <= t.
  Proof.
    intros Hi Hj Hk Hx Hy Hz Large. destruct Natural as (Size & _ & Sum).
    pose proof (large_opponent (copies i [x] ++ copies j [y] ++ copies (n - i - j) [z])) as Score.
    autorewrite with parts in Score. rewrite <- Score; [lia | lia | | lia].
    intros v [[|[]]%in_copies|[[|[]]%in_copies|[|[]]%in_copies]%in_app_or]%in_app_or; lia.
  Qed.

  (* The last positive surplus is 1, at the height a. Then the surplus is 0 for p heights. *)
  Lemma middle_run : exists a p, 0 <= a /\ 1 <= p /\ n = 2 * a + p /\ u a = 1 /\ u (a + 1) = 0.
  Proof.
    pose proof six_faces. pose proof start_positive. pose proof (mirror 0 (n + 1)).
    destruct (last_positive u) with (m := n + 1) as (a & Ha); [lia..|].
    pose proof (falls_by_one a). pose proof (mirror a (n + 1 - a)).
    pose proof (descending (n + 1 - a) (a + 1)). exists a, (n - 2 * a). lia.
  Qed.

  Section MiddleRun.
    Variables a p : Z.
    Hypotheses (Ha : 0 <= a) (Hp : 1 <= p) (Split : n = 2 * a + p).
    Hypotheses (Before : u a = 1) (First : u (a + 1) = 0).

    Lemma middle_last : u (a + p) = 0.
    Proof. rewrite (mirror (a + 1)); lia. Qed.

    Lemma middle_after : u (a + p + 1) = -1.
    Proof. rewrite (mirror a); lia. Qed.

    (* Where the surplus is 1, the counts are even. So they are 0, 2, 0, 2, ... from a downwards. *)
    Lemma counts_before : forall v, v <= a -> 0 <= v -> u v = 1 -> count d v = 2 * ((a - v) mod 2).
    Proof.
      refine (down_from _ _ _ _).
      - intros _ _. pose proof (surplus_step d a). pose proof (worth_by_below d a).
        pose proof (count_nonneg d a). pose proof (count_nonneg d (a + 1)).
        rewrite Z.sub_diag. cbn. unfold u, surplus in *. lia.
      - intros v Hv IH Inside Run. pose proof (surplus_step d v) as Step. fold u in Step.
        pose proof (never_rises v). pose proof (descending (v + 1) a).
        Z.div_mod_to_equations. lia.
    Qed.

    (* So that run has an odd length, unless it starts the die. *)
    Lemma run_before_is_odd r : Z.Odd r -> 0 <= r < a -> u (a - r) <= 1 -> u (a - r - 1) <= 1.
    Proof.
      intros [k ->] Hr Run. pose proof (descending (a - (2 * k + 1)) a).
      pose proof (counts_before (a - (2 * k + 1))).
      pose proof (count_nonneg d (a - (2 * k + 1) - 1)).
      pose proof (surplus_step d (a - (2 * k + 1) - 1)) as Step. fold u in Step.
      rewrite Z.sub_add in Step. Z.div_mod_to_equations. lia.
    Qed.

    (* The surplus falls by 2 from a to a + p + 1, and so by at least 1 on the stretch before. *)
    Lemma run_before_is_short : p < a -> 2 <= u (a - p - 1).
    Proof.
      pose proof (stretches a (a + p + 1) (a - p - 1) a). pose proof middle_after. lia.
    Qed.

    (* It falls by 3 from a - r to a + p + 1. A whole stretch before that would start from 4. *)
    Lemma few_runs r : 0 <= r <= a -> 2 <= u (a - r) -> a <= 2 * r + p.
    Proof.
      intros Hr Two. pose proof (stretches (a - r) (a + p + 1) (a - 2 * r - p - 1) (a - r)).
      pose proof (descending 0 (a - 2 * r - p - 1)).
      pose proof middle_after. pose proof start_at_most_3. lia.
    Qed.

    (** * The opponents *)

    (* i faces lie just before the middle run, and the others at its end. *)
    Lemma ends_of_middle_run i : 0 <= i -> n <= p * (n - 2 * i) -> i <= t.
    Proof.
      intros Hi Large. pose proof (three_heights i a 0 a (a + p)) as Score.
      rewrite Before, middle_last in Score. rewrite <- Score; nia.
    Qed.

    (* For odd n, p is odd, so the run before the middle one is no longer than p. *)
    Lemma odd_faces : Z.Odd n -> n - 7 <= 2 * t.
    Proof.
      intros [m Hm]. pose proof (concedes_nonneg d t ltac:(apply Natural) Safe).
      assert (Long : a <= 3 * p).
      { destruct (Z_lt_le_dec p a) as [Inner|]; [|lia].
        pose proof (run_before_is_short Inner). pose proof (few_runs p).
        pose proof (run_before_is_odd p ltac:(exists (m - a); lia)). lia. }
      pose proof (ends_of_middle_run (m - 3)). nia.
    Qed.

    (* For even n, the run before the middle one has the length p - 1 or p + 1. In the first case
       one face before it and three at the end of the middle run score 2. *)
    Lemma shorter_run_before m : n = 2 * m -> p < a -> 2 <= u (a - (p - 1)) -> m - 2 <= t.
    Proof.
      intros Hm Inner Two. pose proof (few_runs (p - 1)). pose proof six_faces.
      assert (exists q e, m - 2 = 2 * q + e /\ 0 <= e <= 1) as (q & e & Hq & He).
      { exists ((m - 2) / 2), ((m - 2) mod 2). Z.div_mod_to_equations. lia. }
      pose proof (three_heights q (a - (p - 1)) e a (a + p)) as Score.
      rewrite Before, middle_last in Score. rewrite <- Score; [nia | lia.. |].
      assert (e = 0 \/ e = 1) as [-> | ->] by lia; nia.
    Qed.

    (* In the second, three faces at a and one at the end of the run after the middle score 2. *)
    Lemma longer_run_before m : n = 2 * m -> p < a -> u (a - p) <= 1 -> m - 2 <= t.
    Proof.
      intros Hm Inner One. pose proof (run_before_is_short Inner) as Two.
      replace (a - p - 1) with (a - (p + 1)) in Two by lia.
      pose proof (few_runs (p + 1)). pose proof six_faces.
      assert (exists q e, m - 2 = 2 * q + e /\ 0 <= e <= 1) as (q & e & Hq & He).
      { exists ((m - 2) / 2), ((m - 2) mod 2). Z.div_mod_to_equations. lia. }
      pose proof (three_heights (3 * q + e + 2) a (q + 2) (a + 2 * p + 1) (a + p)) as Score.
      rewrite Before, middle_last, (mirror (a - p) (a + 2 * p + 1)) in Score by lia.
      rewrite <- Score; [nia | lia.. |].
      assert (e = 0 \/ e = 1) as [-> | ->] by lia; nia.
    Qed.

    Lemma even_faces : Z.Even n -> n - 4 <= 2 * t.
    Proof.
      intros [m Hm]. pose proof six_faces. destruct (Z_lt_le_dec p a) as [Inner|Outer].
      - pose proof (shorter_run_before m). pose proof (longer_run_before m).
        pose proof (run_before_is_odd (p - 1) ltac:(exists (m - a - 1); lia)) as Odd.
        replace (a - (p - 1) - 1) with (a - p) in Odd; lia.
      - pose proof (ends_of_middle_run (m - 2)). nia.
    Qed.
  End MiddleRun.
End LowerBound.

Theorem natural_lower_bound n t d : natural n d -> concedes_at_most d t ->
  (if Z.even n then n / 2 - 2 else (n - 7) / 2) <= t.
Proof.
  intros Natural Safe. destruct (Z_le_dec (2 * t + 6) n) as [Small|].
  - destruct (middle_run n t d) as (a & p & Ha & Hp & Split & Before & First); trivial.
    pose proof (even_faces n t d Natural Safe Small a p Ha Hp Split Before First) as Even.
    pose proof (odd_faces n t d Natural Safe Small a p Ha Hp Split Before First) as Odd.
    rewrite <- Z.even_spec in Even. rewrite <- Z.odd_spec, <- Z.negb_even in Odd.
    destruct (Z.even n); [specialize (Even eq_refl) | specialize (Odd eq_refl)];
      Z.div_mod_to_equations; lia.
  - destruct (Z.even n); Z.div_mod_to_equations; lia.
Qed.
