(* The classification of unbeatable dice under a cap. *)
From Counterdice Require Import Capped.
From Counterdice Require Export CappedComplete CappedSound.

(* The two directions together give the classification. *)
Theorem capped_classification_holds : capped_classification.
Proof.
  intros L M d _ D. split.
  - now apply capped_complete.
  - now apply capped_sound.
Qed.

Print Assumptions capped_classification_holds.
