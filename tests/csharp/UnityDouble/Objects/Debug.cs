using System;
using Foewise.Testing;

namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }

    public class Debug
    {
        public static void Log(object message) => Log(message, null);

        public static void Log(object message, Object context) => GameLog.Add(LogType.Log, message, context);

        public static void LogWarning(object message) => LogWarning(message, null);

        public static void LogWarning(object message, Object context) => GameLog.Add(LogType.Warning, message, context);

        public static void LogError(object message) => LogError(message, null);

        public static void LogError(object message, Object context) => GameLog.Add(LogType.Error, message, context);

        public static void LogException(Exception exception) => LogException(exception, null);

        public static void LogException(Exception exception, Object context) =>
            GameLog.Add(LogType.Exception, exception, context);
    }
}
