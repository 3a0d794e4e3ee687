(* The classification of unbeatable dice whose faces lie from L to a cap M. *)
Require Import ZArith List.
From Counterdice Require Import Dice Classification.
Import ListNotations.
Open Scope Z_scope.

Definition within (L M : Z) (d : die) : Prop := forall x, In x d -> L <= x <= M.

(* No die with as many faces, the same sum and all faces from L to M has a positive score. *)
Definition unbeatable_under (L M : Z) (d : die) : Prop :=
  forall e : die, length e = length d -> sum e = sum d -> within L M e -> score e d <= 0.

(* The most even die with n faces and the sum S: its faces differ by at most one. *)
Definition most_even (n S : Z) : die := map (fun i => (S + i) / n) (range 0 (n - 1)).

Section Families.
  Variables (L M : Z) (d : die).

  (* The body is the faces below the cap. There are l of them, and C faces at the cap. *)
  Definition body : die := filter (fun x => x <? M) d.
  Let l := Z.of_nat (length body).
  Let C := count d M.
  (* The body's highest face is m, and its faces lie s above L in all. *)
  Let m := highest L body.
  Let s := sum body - l * L.

  (* An opponent can pool one face from the cap with the body, and share the sum out evenly.
     That wins unless at least E faces are at the cap. *)
  Definition E : Z := score (most_even (l + 1) (sum body + M)) body - l.

  Definition below_the_cap : Prop := C = 0.

  Definition heavy_top : Prop :=
    s < M - L /\ E <= C
    /\ sequence L d <> [1; 0; 2; 0; 0; 3]
    /\ ~ (l = 2 /\ C = 1 /\ m + 3 <= M).

  Definition alternating_body : Prop :=
    M - L <= s /\ alternating (sequence L body)
    /\ E <= C <= (count body L + count body (L + 1)) * (M - m) - count body m.

  (* The equation can hold only if M - L is even. *)
  Definition a_1_a_plus_1_body : Prop :=
    M - L <= s /\ exists A, 1 <= A /\ sequence L body = [A; 1; A + 1]
    /\ 2 * (C + A + 1) = (2 * A + 3) * (M - L - 2).

  (* A body that is not empty must be unbeatable without the cap, as one of one or two faces is. *)
  Definition listed_under : Prop :=
    body = []
    \/ (l <= 2 \/ listed (sequence L body))
       /\ (below_the_cap \/ heavy_top \/ alternating_body \/ a_1_a_plus_1_body).
End Families.

Definition capped_classification : Prop :=
  forall (L M : Z) (d : die), (2 <= length d)%nat -> within L M d ->
    (unbeatable_under L M d <-> listed_under L M d).
