using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Threading.Tasks;

/// <summary>Starts a program as on a judge, where decimals follow a point and text is UTF-8.</summary>
static class GabaritoStart {
    static int Main(string[] arguments) {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.DefaultThreadCurrentUICulture = CultureInfo.InvariantCulture;
        Encoding utf8 = new UTF8Encoding(false);
        Console.SetIn(new StreamReader(Console.OpenStandardInput(), utf8));
        Console.SetOut(new StreamWriter(Console.OpenStandardOutput(), utf8) { AutoFlush = true });
        MethodInfo main = typeof(GabaritoStart).Assembly.GetTypes()
            .Where(type => type != typeof(GabaritoStart))
            .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
            .First(method => method.Name == "Main");
        try {
            object result = main.Invoke(null, main.GetParameters().Length == 0 ? null : new object[] { arguments });
            if (result is Task) ((Task)result).Wait();
            return result is int ? (int)result : 0;
        } catch (TargetInvocationException failure) {
            Console.Error.WriteLine("Unhandled Exception: " + failure.InnerException);
            return 1;
        }
    }
}
