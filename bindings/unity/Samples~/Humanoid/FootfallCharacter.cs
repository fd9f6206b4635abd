using UnityEngine;

namespace Footfall.Samples
{
    /// <summary>
    /// Shows one player on a humanoid. Give its Animator controller the parameters below, and turn
    /// on "IK Pass" for the base layer.
    /// </summary>
    [RequireComponent(typeof(Animator))]
    public sealed class FootfallCharacter : MonoBehaviour
    {
        // Ints. For a script's move, State is the nearest built-in state and Move is the move's own number.
        static readonly int MoveId = Animator.StringToHash("Move");
        static readonly int StateId = Animator.StringToHash("State");
        static readonly int DirectionId = Animator.StringToHash("Direction");
        static readonly int VariantId = Animator.StringToHash("Variant");
        static readonly int ActionId = Animator.StringToHash("Action");
        static readonly int WeaponId = Animator.StringToHash("Weapon");
        // Floats. Make Stride the "Motion Time" of walk and run, to keep them in step with the IK.
        static readonly int MoveRightId = Animator.StringToHash("MoveRight");
        static readonly int MoveForwardId = Animator.StringToHash("MoveForward");
        static readonly int StrideId = Animator.StringToHash("Stride");
        static readonly int StateSecondsId = Animator.StringToHash("StateSeconds");
        // Bools.
        static readonly int GroundedId = Animator.StringToHash("Grounded");
        static readonly int NearGroundId = Animator.StringToHash("NearGround");

        Animator animator;
        Player player;
        float footing;

        void Awake()
        {
            animator = GetComponent<Animator>();
            animator.applyRootMotion = false;
        }

        public void Show(Player shown)
        {
            player = shown;
            transform.SetPositionAndRotation(player.Position, player.Rotation);

            var angle = player.MoveAngle * Mathf.Deg2Rad;
            animator.SetInteger(StateId, (int)player.LooksLike);
            animator.SetInteger(MoveId, (int)player.State);
            animator.SetInteger(DirectionId, (int)player.Direction);
            animator.SetInteger(VariantId, (int)player.Variant);
            animator.SetInteger(ActionId, (int)player.Action);
            animator.SetInteger(WeaponId, (int)player.Weapon);
            animator.SetFloat(MoveRightId, Mathf.Sin(angle) * player.GroundSpeed);
            animator.SetFloat(MoveForwardId, Mathf.Cos(angle) * player.GroundSpeed);
            animator.SetFloat(StrideId, player.Stride);
            animator.SetFloat(StateSecondsId, player.StateSeconds);
            animator.SetBool(GroundedId, player.Grounded);
            animator.SetBool(NearGroundId, player.NearGround);

            var state = player.LooksLike;
            var onFeet = state == State.Ladder || (player.Grounded && state != State.Slide && state != State.Roll &&
                         state != State.Dead && state != State.Mantle);
            footing = Mathf.MoveTowards(footing, onFeet ? 1 : 0, 10 * Time.deltaTime);
        }

        void OnAnimatorIK(int layer)
        {
            PlaceFoot(AvatarIKGoal.LeftFoot, player.LeftFoot, player.LeftPlanted, player.LeftSwing, animator.leftFeetBottomHeight);
            PlaceFoot(AvatarIKGoal.RightFoot, player.RightFoot, player.RightPlanted, player.RightSwing, animator.rightFeetBottomHeight);
            animator.bodyPosition += Vector3.up * player.Pelvis;
            PlaceHand(AvatarIKGoal.LeftHand, player.LeftHand);
            PlaceHand(AvatarIKGoal.RightHand, player.RightHand);
        }

        /// <summary>
        /// A planted foot is exactly on its target. A swinging target only clears the ground, so the clip
        /// supplies the lift, which fades at each end of the step. Under rules 1 the swing is always 0.
        /// </summary>
        void PlaceFoot(AvatarIKGoal goal, Foot foot, bool isPlanted, float swing, float soleDepth)
        {
            var lift = isPlanted ? 0 : Mathf.Max(0, animator.GetIKPosition(goal).y - soleDepth - transform.position.y);
            if (swing > 0) lift *= Mathf.Clamp01(2 * Mathf.Sin(Mathf.PI * swing));
            var weight = isPlanted ? 1 : footing;
            animator.SetIKPosition(goal, (Vector3)foot.Target + Vector3.up * lift);
            animator.SetIKRotation(goal, foot.Rotation);
            animator.SetIKPositionWeight(goal, weight);
            animator.SetIKRotationWeight(goal, weight * Mathf.Clamp01(1 - lift / 0.1f));
        }

        void PlaceHand(AvatarIKGoal goal, Hand hand)
        {
            animator.SetIKPosition(goal, hand.Target);
            animator.SetIKPositionWeight(goal, hand.Weight);
        }
    }
}
