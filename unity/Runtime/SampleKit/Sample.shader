// An opaque colour, shaded by a fixed light. Its one pass has no LightMode, so the built-in pipeline, URP and HDRP
// all draw it as unlit.
Shader "Hidden/Foewise/Sample"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" "Queue" = "Geometry" }

        Pass
        {
            ZWrite On

            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            half4 _Color;

            struct Attributes
            {
                float4 position : POSITION;
                float3 normal : NORMAL;
                UNITY_VERTEX_INPUT_INSTANCE_ID
            };

            struct Varyings
            {
                float4 position : SV_POSITION;
                half light : TEXCOORD0;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            Varyings Vertex(Attributes input)
            {
                Varyings output;
                UNITY_SETUP_INSTANCE_ID(input);
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
                float3 towardsSun = normalize(float3(0.3, 0.8, -0.5));
                output.position = UnityObjectToClipPos(input.position);
                output.light = 0.65 + 0.35 * dot(UnityObjectToWorldNormal(input.normal), towardsSun);
                return output;
            }

            half4 Fragment(Varyings input) : SV_Target
            {
                return half4(_Color.rgb * input.light, 1);
            }
            ENDCG
        }
    }
}
