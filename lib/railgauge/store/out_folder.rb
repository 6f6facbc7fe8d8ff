# frozen_string_literal: true

module Railgauge
  module Store
    # The folder for the files of a profile or a search.
    module OutFolder
      # A new one ignores itself in git.
      #: (String) -> void
      def self.make(folder)
        System::AtomicFile.write(File.join(folder, ".gitignore"), "*\n") unless File.directory?(folder)
      rescue Errno::EEXIST, Errno::ENOTDIR, Errno::EACCES, Errno::EROFS, Errno::ENOENT => error
        message = "cannot use #{folder} as a folder: #{System::Reason.of(error)}"
        raise InputError.new(message, hint: "choose another --out")
      end
    end
  end
end
