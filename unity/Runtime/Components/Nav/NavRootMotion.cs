#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Moves the <see cref="NavBody"/> on this object or a parent as far as the Animator's clips do, in the direction
    /// that the body wants to go. Put it beside the Animator.
    /// </summary>
    [AddComponentMenu("Foewise/Nav Root Motion")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(Animator))]
    public sealed class NavRootMotion : MonoBehaviour
    {
        private Animator? animator;
        private NavBody? body;

        private void OnEnable()
        {
            animator = GetComponent<Animator>();
            FindBody();
        }

        private void Start()
        {
            // A script may have added the body, or given the model its parent, since.
            FindBody();
            if (body == null)
            {
                Faults.Warn(this, "its Nav Root Motion moves nothing, because there is no Nav Agent or Nav Enemy on "
                    + "the object or its parents.");
            }
        }

        private void OnDisable()
        {
            if (body != null)
            {
                body.updatePosition = true;
            }
        }

        private void OnAnimatorMove()
        {
            if (body == null || body.Id.IsNull)
            {
                return;
            }
            Vector3 stride = animator!.deltaPosition;
            Vector3 way = body.desiredVelocity.normalized;
            // A walking clip replaces the body's own step. Any other adds to the pushes that the body has had.
            body.nextPosition = way == Vector3.zero
                ? body.nextPosition + stride
                : body.transform.position + way * new Vector2(stride.x, stride.z).magnitude;
            body.transform.position = body.nextPosition;
        }

        private void FindBody()
        {
            body = GetComponentInParent<NavBody>();
            if (body != null)
            {
                body.updatePosition = false;
            }
        }
    }
}
