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
        // Ints.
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
        float planted;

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
            animator.SetInteger(StateId, (int)player.State);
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

            var onFeet = player.State == State.Ladder || (player.Grounded && player.State != State.Slide &&
                         player.State != State.Roll && player.State != State.Dead);
            planted = Mathf.MoveTowards(planted, onFeet ? 1 : 0, 10 * Time.deltaTime);
        }

        void OnAnimatorIK(int layer)
        {
            PlaceFoot(AvatarIKGoal.LeftFoot, player.LeftFoot, player.LeftPlanted, animator.leftFeetBottomHeight);
            PlaceFoot(AvatarIKGoal.RightFoot, player.RightFoot, player.RightPlanted, animator.rightFeetBottomHeight);
            animator.bodyPosition += Vector3.up * player.Pelvis;
            PlaceHand(AvatarIKGoal.LeftHand, player.LeftHand);
            PlaceHand(AvatarIKGoal.RightHand, player.RightHand);
        }

        /// <summary>A swinging target only clears the ground; the clip supplies the lift.</summary>
        void PlaceFoot(AvatarIKGoal goal, Foot foot, bool isPlanted, float soleDepth)
        {
            var lift = isPlanted ? 0 : Mathf.Max(0, animator.GetIKPosition(goal).y - soleDepth - transform.position.y);
            animator.SetIKPosition(goal, (Vector3)foot.Target + Vector3.up * lift);
            animator.SetIKRotation(goal, foot.Rotation);
            animator.SetIKPositionWeight(goal, planted);
            animator.SetIKRotationWeight(goal, planted * Mathf.Clamp01(1 - lift / 0.1f));
        }

        void PlaceHand(AvatarIKGoal goal, Hand hand)
        {
            animator.SetIKPosition(goal, hand.Target);
            animator.SetIKPositionWeight(goal, hand.Weight);
        }
    }
}
