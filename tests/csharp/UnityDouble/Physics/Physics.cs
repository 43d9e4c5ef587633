namespace UnityEngine
{
    public class Physics
    {
        public static void SyncTransforms() { }
    }

    public class Rigidbody : Component
    {
        public bool isKinematic { get; set; }
    }
}
