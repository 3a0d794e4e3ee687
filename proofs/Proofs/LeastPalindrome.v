(* A die of the natural collective that concedes at most n/2 - 2 is a palindrome.

   An opponent scores the total surplus of its faces. Over the heights 0, ..., n + 1 the surplus
   adds up to at least 0. But no pair of heights v and n + 1 - v has a positive surplus, because an
   opponent could repeat that pair about n/2 times. So every such pair has the surplus 0. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Basics RangeSums LeastBasics.
Import ListNotations.
Open Scope Z_scope.

(** * Sums over the first heights *)

(* This is h 0 + ... + h (m - 1). *)
Definition first_terms (h : Z -> Z) (m : Z) : Z := total h (range 0 (m - 1)).

Lemma first_terms_zero h : first_terms h 0 = 0.
Proof. reflexivity. Qed.

Lemma first_terms_step h m m' : 0 <= m -> m' = m + 1 -> first_terms h m' = first_terms h m + h m.
Proof.
  intros Hm ->. unfold first_terms. replace (m + 1 - 1) with (m - 1 + 1) by lia.
  now rewrite total_range_step, Z.sub_add by lia.
Qed.

(* The pairs (v, N - v) cover each height from 0 to N twice. *)
Lemma sum_of_pairs h N : 0 <= N ->
  first_terms (fun v => h v + h (N - v)) (N + 1) = 2 * first_terms h (N + 1).
Proof.
  intros HN. set (P := first_terms h).
  enough (Partial : forall j, 0 <= j -> j <= N + 1 ->
            first_terms (fun v => h v + h (N - v)) j = P j + P (N + 1) - P (N + 1 - j)).
  { rewrite Partial, Z.sub_diag by lia. change (P 0) with 0. lia. }
  unfold P. refine (up_from _ _ _ _).
  - rewrite !first_terms_zero, Z.sub_0_r. lia.
  - intros j Hj IH Hlast. rewrite !(first_terms_step _ j (j + 1)), IH by lia.
    rewrite (first_terms_step h (N - j) (N + 1 - j)) by lia.
    replace (N + 1 - (j + 1)) with (N - j) by lia. lia.
Qed.

(* The triples (j, m + j, 2m - 2j) and (j, m + j + 1, 2m - 2j - 1) have the mean m, and cover each
   height from 0 to 2m three times. So one of them is as good as the average. *)
Lemma good_triple h m : 0 <= m -> 0 <= first_terms h (2 * m + 1) ->
  exists x y z, 0 <= x /\ 0 <= y /\ 0 <= z /\ x + y + z = 3 * m /\ 0 <= h x + h y + h z.
Proof.
  intros Hm Total. set (Found := exists x y z : Z, _). set (P := first_terms h).
  assert (Search : forall j, 0 <= j -> j <= m -> Found \/
            2 * P j + P (m + j) - P m + P (m + j + 1) - P (m + 1)
            + P (2 * m + 1) - P (2 * (m - j) + 1) <= 0).
  { unfold P. refine (up_from _ _ _ _).
    - right. rewrite first_terms_zero, Z.add_0_r, Z.sub_0_r. lia.
    - intros j Hj IH Hlast. destruct IH as [|IH]; [lia | now left |].
      destruct (Z_le_dec 0 (h j + h (m + j) + h (2 * (m - j)))).
      { left. exists j, (m + j), (2 * (m - j)). lia. }
      destruct (Z_le_dec 0 (h j + h (m + j + 1) + h (2 * (m - (j + 1)) + 1))).
      { left. exists j, (m + j + 1), (2 * (m - (j + 1)) + 1). lia. }
      right.
      pose proof (first_terms_step h j (j + 1)).
      pose proof (first_terms_step h (m + j) (m + (j + 1))).
      pose proof (first_terms_step h (m + j + 1) (m + (j + 1) + 1)).
      pose proof (first_terms_step h (2 * (m - j)) (2 * (m - j) + 1)).
      pose proof (first_terms_step h (2 * (m - (j + 1)) + 1) (2 * (m - j))). lia. }
  destruct (Search m) as [|Negative]; [lia | lia | easy |]. exists m, (m + m), 0.
  unfold P in Negative. rewrite Z.sub_diag in Negative.
  rewrite (first_terms_step h 0 (2 * 0 + 1)), first_terms_zero in Negative by lia.
  pose proof (first_terms_step h m (m + 1)).
  pose proof (first_terms_step h (m + m) (m + m + 1)).
  pose proof (first_terms_step h (m + m) (2 * m + 1)). lia.
Qed.

(* How far the faces of d lie beyond the first m heights, in half steps. *)
Definition overhang (d : die) (m : Z) : Z := total (fun y => Z.max 0 (2 * (y - m) + 1)) d.

Lemma first_surpluses d : at_least 0 d -> forall m, 0 <= m ->
  first_terms (surplus d) m = overhang d m + (m - 1) * size d - 2 * sum d + m * (size d + 2 - m).
Proof.
  intros D. refine (up_from _ _ _ _).
  - unfold overhang. rewrite (total_ext _ (fun y => 1 + 2 * (y - 0))) by (intros y Hy%D; lia).
    rewrite first_terms_zero, total_line. unfold size. lia.
  - intros m Hm IH. rewrite (first_terms_step _ m), IH by lia.
    enough (overhang d m + worth d m = overhang d (m + 1) + size d) by (unfold surplus; lia).
    unfold overhang, worth. rewrite size_total, <- !total_add. apply total_ext. lia.
Qed.

Section Palindrome.
  Variables (n t : Z) (d : die).
  Hypotheses (Natural : natural n d) (Safe : concedes_at_most d t) (Small : 2 * t + 4 <= n).
  Let u := surplus d.

  Lemma four_faces : 4 <= n.
  Proof. pose proof (concedes_nonneg d t ltac:(apply Natural) Safe). lia. Qed.

  Lemma all_surpluses : first_terms u (n + 1 + 1) = overhang d (n + 1 + 1).
  Proof.
    pose proof four_faces. destruct Natural as (Size & D & Sum).
    unfold u. rewrite first_surpluses by (easy || lia). lia.
  Qed.

  Lemma all_surpluses_nonneg : 0 <= first_terms u (n + 1 + 1).
  Proof.
    rewrite all_surpluses, <- (Z.mul_0_r (size d)). unfold size. rewrite <- total_constant.
    apply total_le. lia.
  Qed.

  (* At most three faces, which cost nothing, and leave an even number of faces to choose. *)
  Lemma filling : exists e k, centred n e /\ 0 <= total u e /\ size e <= 3 /\ n = size e + 2 * k.
  Proof.
    pose proof four_faces. destruct (Z.Even_or_Odd n) as [[k Hk]|[k Hk]].
    - exists [], k. now repeat split.
    - destruct (good_triple u (k + 1)) as (x & y & z & Triple); [lia| |].
      { replace (2 * (k + 1)) with (n + 1) by lia. apply all_surpluses_nonneg. }
      exists [x; y; z], (k - 1). unfold centred, at_least. autorewrite with parts. cbn [In].
      repeat split; lia.
  Qed.

  Lemma pair_centred v : 0 <= v <= n + 1 -> centred n [v; n + 1 - v].
  Proof. unfold centred, at_least. autorewrite with parts. cbn [In]. split; lia. Qed.

  Lemma pair_not_positive v : 0 <= v <= n + 1 -> u v + u (n + 1 - v) <= 0.
  Proof.
    intros Hv. pose proof four_faces. destruct filling as (e & k & Centred & Free & Few & Size).
    assert (Score : total u (e ++ copies k [v; n + 1 - v]) <= t).
    { apply (surplus_bounded n); trivial. split; [autorewrite with parts; lia|].
      apply centred_app, centred_copies, pair_centred; trivial. lia. }
    autorewrite with parts in Score. nia.
  Qed.

  Lemma surplus_mirrored v : 0 <= v <= n + 1 -> u (n + 1 - v) = - u v.
  Proof.
    intros Hv. pose proof (pair_not_positive v Hv).
    assert (Term : -1 * (u v + u (n + 1 - v))
                   <= first_terms (fun v => -1 * (u v + u (n + 1 - v))) (n + 1 + 1)).
    { apply (term_le_total (fun v => -1 * (u v + u (n + 1 - v)))); [|apply in_range; lia].
      intros y Hy%in_range. pose proof (pair_not_positive y). lia. }
    pose proof (sum_of_pairs u (n + 1)). pose proof all_surpluses_nonneg.
    unfold first_terms in *. rewrite total_scale in Term. lia.
  Qed.

  (* The surpluses add up to 0, so nothing hangs over. *)
  Lemma no_face_beyond x : In x d -> x <= n + 1.
  Proof.
    intros Face. pose proof four_faces.
    assert (Pairs : first_terms (fun v => u v + u (n + 1 - v)) (n + 1 + 1) = 0).
    { unfold first_terms. rewrite (total_ext _ (fun _ => 0)), total_constant; [lia|].
      intros v Hv%in_range. rewrite surplus_mirrored; lia. }
    rewrite sum_of_pairs, all_surpluses in Pairs by lia.
    apply (term_le_total (fun y => Z.max 0 (2 * (y - (n + 1 + 1)) + 1))) in Face; [|lia].
    unfold overhang in Pairs. lia.
  Qed.

  Lemma worth_mirrored v : worth d (n + 1 - v) = - worth d v.
  Proof.
    assert (0 <= v <= n + 1 \/ v < 0 \/ n + 1 < v) as [Inside|Outside] by lia.
    - apply surplus_mirrored in Inside. destruct Natural. unfold u, surplus in Inside. lia.
    - change (- worth d v) with (-1 * worth d v). unfold worth. rewrite <- total_scale.
      apply total_ext. intros x Face. pose proof (no_face_beyond x Face).
      apply Natural in Face. lia.
  Qed.

  Lemma palindrome v : count d v = count d (n + 1 - v).
  Proof.
    assert (Outside : forall v, v < 0 -> count d v = count d (n + 1 - v)).
    { intros w Hw. rewrite !count_absent; trivial.
      - intros Face%no_face_beyond. lia.
      - intros Face. apply Natural in Face. lia. }
    destruct (Z_lt_le_dec v (-1)) as [|Hv]; [apply Outside; lia|].
    revert v Hv. refine (up_from _ _ _ _); [now apply Outside|]. intros v _ IH.
    pose proof (worth_step d v) as Up. pose proof (worth_step d (n + 1 - (v + 1))) as Down.
    unfold gain in Up, Down. replace (n + 1 - (v + 1) + 1) with (n + 1 - v) in Down by lia.
    rewrite !worth_mirrored in Down. lia.
  Qed.

  (* Equally long stretches of heights differ by at most 1 in how far the surplus falls along them.
     Otherwise four faces would score 2, and an opponent could repeat them about n/4 times. *)
  Lemma equal_stretches x y x' y' :
    0 <= x <= n + 1 -> 0 <= y <= n + 1 -> 0 <= x' <= n + 1 -> 0 <= y' <= n + 1 ->
    y - x = y' - x' -> u x - u y <= u x' - u y' + 1.
  Proof.
    intros Hx Hy Hx' Hy' Same. pose proof four_faces.
    set (four := [x; n + 1 - y; n + 1 - x'; y']).
    assert (Four : centred n four).
    { unfold centred, at_least, four. autorewrite with parts. cbn [In]. split; lia. }
    assert (Rest : exists e k, centred n e /\ total u e = 0 /\ size e <= 3 /\ n = size e + 4 * k).
    { pose proof (Z.div_mod n 4). pose proof (Z.mod_pos_bound n 4).
      destruct (Z.Even_or_Odd n) as [[m Hm]|[m Hm]].
      - exists (copies (m - 2 * (n / 4)) [0; n + 1 - 0]), (n / 4). autorewrite with parts.
        rewrite surplus_mirrored by lia. split; [|lia].
        apply centred_copies, pair_centred; lia.
      - exists (copies (n mod 4) [m + 1]), (n / 4). autorewrite with parts.
        pose proof (surplus_mirrored (m + 1)) as Middle.
        replace (n + 1 - (m + 1)) with (m + 1) in Middle by lia. split; [|lia].
        apply centred_copies; [lia|].
        unfold centred, at_least. autorewrite with parts. cbn [In]. split; lia. }
    destruct Rest as (e & k & Centred & Free & Few & Size).
    assert (Score : total u (e ++ copies k four) <= t).
    { apply (surplus_bounded n); trivial. split; [unfold four; autorewrite with parts; lia|].
      apply centred_app, centred_copies; trivial. lia. }
    unfold four in Score. autorewrite with parts in Score.
    rewrite !surplus_mirrored in Score by easy. nia.
  Qed.
End Palindrome.
