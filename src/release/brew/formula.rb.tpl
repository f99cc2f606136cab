# {{jreleaserCreationStamp}}
class {{brewFormulaName}} < Formula
  desc "{{projectDescription}}"
  homepage "{{repoUrl}}"
  url "{{distributionUrl}}"
  sha256 "{{distributionChecksumSha256}}"
  license "{{projectLicense}}"

  depends_on "openjdk@25"

  on_linux do
    depends_on "bubblewrap"
  end

  def install
    rm "install.sh"
    libexec.install Dir["*"]
    # Homebrew's JDK is not on PATH, and JAVA_HOME would change the one that the user's checks get.
    (libexec/"lib").install_symlink Formula["openjdk@25"].opt_bin/"java"
    bin.install_symlink libexec/"bin/setpoint"
  end

  test do
    ENV["SETPOINT_HOME"] = testpath/"state"
    assert_match "CONVERGED", shell_output("#{bin}/setpoint demo")
  end
end
