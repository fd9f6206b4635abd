#!/usr/bin/env bash
# The C# binding passes on .NET what the suite checks under Mono. Debian has no .NET, so unless
# there is a dotnet on PATH, the SDK comes from conda-forge.
set -euo pipefail
# shellcheck source=tools/setup.sh
source tools/setup.sh
# shellcheck source=tests/bindings/csharp.bash
source tests/bindings/csharp.bash

PATH=$PATH:$root/build/dotnet/lib/dotnet
if ! command -v dotnet >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "SKIPPED: needs the .NET SDK, or micromamba to fetch it"
        exit 77
    fi
    say "Installing with micromamba: dotnet-sdk"
    quietly micromamba create --yes --prefix "$root/build/dotnet" --override-channels \
        --channel conda-forge dotnet-sdk=10
fi
export DOTNET_CLI_HOME=$work DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

version=$(dotnet --version)
cat >"$work/check.csproj" <<XML
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net${version%%.*}.0</TargetFramework>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup>
    <Compile Include="$root/bindings/unity/Runtime/*.cs;$root/tests/bindings/*.cs" />
  </ItemGroup>
</Project>
XML
# It needs no package, so the only source of them is an empty folder.
mkdir "$work/packages"
quietly dotnet build "$work/check.csproj" --configuration Release --output "$work/bin" \
    --source "$work/packages" --disable-build-servers
check() {
    LD_LIBRARY_PATH=$(dirname "$footfall") dotnet "$work/bin/check.dll" "$@"
}
check_binding
echo "the binding passes on .NET $version"
