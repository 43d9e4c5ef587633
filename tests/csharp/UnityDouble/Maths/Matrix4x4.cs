using System;

namespace UnityEngine
{
    /// <summary>Laid out as Unity's, column by column. Its methods assume an affine transform.</summary>
    public struct Matrix4x4 : IEquatable<Matrix4x4>
    {
        public float m00, m10, m20, m30;
        public float m01, m11, m21, m31;
        public float m02, m12, m22, m32;
        public float m03, m13, m23, m33;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3)
        {
            (m00, m10, m20, m30) = (column0.x, column0.y, column0.z, column0.w);
            (m01, m11, m21, m31) = (column1.x, column1.y, column1.z, column1.w);
            (m02, m12, m22, m32) = (column2.x, column2.y, column2.z, column2.w);
            (m03, m13, m23, m33) = (column3.x, column3.y, column3.z, column3.w);
        }

        public static Matrix4x4 identity => TRS(Vector3.zero, Quaternion.identity, Vector3.one);

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => new Matrix4x4(
            q * Vector3.right * s.x, q * Vector3.up * s.y, q * Vector3.forward * s.z, new(pos.x, pos.y, pos.z, 1));

        public Vector4 GetColumn(int index) => index switch
        {
            0 => new Vector4(m00, m10, m20, m30),
            1 => new Vector4(m01, m11, m21, m31),
            2 => new Vector4(m02, m12, m22, m32),
            3 => new Vector4(m03, m13, m23, m33),
            _ => throw new IndexOutOfRangeException(),
        };

        public Vector3 GetPosition() => Column(3);

        public Vector3 MultiplyVector(Vector3 vector) =>
            Column(0) * vector.x + Column(1) * vector.y + Column(2) * vector.z;

        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + GetPosition();

        public bool Equals(Matrix4x4 other) => Column(0).Equals(other.Column(0)) && Column(1).Equals(other.Column(1))
            && Column(2).Equals(other.Column(2)) && Column(3).Equals(other.Column(3));

        public override bool Equals(object other) => other is Matrix4x4 matrix && Equals(matrix);

        public override int GetHashCode() => GetPosition().GetHashCode();

        private Vector3 Column(int index) => GetColumn(index);
    }
}
