# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Judges the system calls that change a file, by the real path of that file.
    class Writes
      # Where a call names one file: which of its arguments hold the folder, the path and any flags.
      # `effect` is :open, :make, :change (of what must exist) or :replace.
      Target = Struct.new(:effect, :folder, :path, :follows_link, :flags, keyword_init: true)

      def self.entry(effect, path, folder: nil) = Target.new(effect:, folder:, path:, follows_link: false)

      def self.file(path, folder: nil, flags: nil)
        Target.new(effect: :change, folder:, path:, follows_link: true, flags:)
      end

      def self.opened(path, folder: nil) = Target.new(effect: :open, folder:, path:, follows_link: true)

      # Landlock does not cover a file's mode, owner, times and attributes, nor its length before Linux 6.2.
      UNSEEN = {
        %i[truncate chmod chown utime utimes setxattr removexattr] => [file(0)],
        %i[lchown lsetxattr lremovexattr] => [entry(:change, 0)],
        %i[fchmod fchown fsetxattr fremovexattr] => [file(nil, folder: 0)],
        %i[fchmodat futimesat] => [file(1, folder: 0)],
        %i[setxattrat removexattrat] => [file(1, folder: 0, flags: 2)],
        %i[fchmodat2 utimensat] => [file(1, folder: 0, flags: 3)],
        %i[fchownat] => [file(1, folder: 0, flags: 4)]
      }.freeze
      SEEN = {
        %i[open creat] => [opened(0)],
        %i[openat openat2] => [opened(1, folder: 0)],
        %i[mkdir mknod] => [entry(:make, 0)],
        %i[mkdirat mknodat] => [entry(:make, 1, folder: 0)],
        %i[symlink] => [entry(:make, 1)],
        %i[symlinkat] => [entry(:make, 2, folder: 1)],
        %i[rmdir unlink] => [entry(:change, 0)],
        %i[unlinkat] => [entry(:change, 1, folder: 0)],
        %i[link] => [entry(:make, 1)],
        %i[linkat] => [entry(:make, 3, folder: 2)],
        %i[rename] => [entry(:change, 0), entry(:replace, 1)],
        %i[renameat renameat2] => [entry(:change, 1, folder: 0), entry(:replace, 3, folder: 2)]
      }.freeze
      HARD_LINKED = {link: file(0), linkat: file(1, folder: 0)}.freeze
      CALLS = UNSEEN.merge(SEEN).flat_map { |names, targets| names.product([targets]) }.to_h.freeze
      UNSEEN_BY_LANDLOCK = UNSEEN.keys.flatten.freeze

      WRITING_FLAGS = File::WRONLY | File::RDWR | File::CREAT | File::TRUNC
      APPENDING = File::WRONLY | File::APPEND
      CLOSE_ON_EXEC = 0o2000000
      DO_NOT_FOLLOW = 0x100

      def judge(call)
        paths = CALLS.fetch(call.name).filter_map { |target| changed_path(call, target) }
        refused = paths.find { |path| !Fence::WriteRules.permit?(path) }
        return judge_hard_link(call) if !refused && HARD_LINKED.key?(call.name)
        return call.let_through unless refused
        return open_in_shared_temp(call, refused) if ordinary_use_of_shared_temp?(call, refused)

        refuse(call, refused)
      end

      # A socket's file is made like any other.
      def judge_new_socket(call, path)
        real = real_path(call.locate(path), follow: false)
        (real.nil? || Fence::WriteRules.permit?(real)) ? call.let_through : refuse(call, real)
      end

      def real_path(path, follow:) = Fence::WriteRules.real_path(path, follow)

      private

      # A hard link to a file of the user's would be a way to write to it. Landlock answers as if the file were on
      # another disk, and programs then copy it. So this is no refusal to be told.
      def judge_hard_link(call)
        linked = changed_path(call, HARD_LINKED.fetch(call.name))
        (linked.nil? || Fence::WriteRules.permit?(linked)) ? call.let_through : call.fail_with(Errno::EXDEV)
      end

      # Nil if the call can change nothing there, so that the kernel gives its own error.
      def changed_path(call, target)
        named = target.path ? call.string(target.path) : ""
        from = target.folder ? call.integer(target.folder) : Call::CURRENT_FOLDER
        follow = named.empty? || (target.follows_link && !told_not_to_follow?(call, target))
        path = real_path(call.locate(named, from:), follow:)
        path if path && takes_effect?(call, target.effect, exists: Fence::WriteRules.exist?(path))
      end

      def told_not_to_follow?(call, target) = target.flags && call.arguments[target.flags].anybits?(DO_NOT_FOLLOW)

      def takes_effect?(call, effect, exists:)
        case effect
        when :make then !exists
        when :change then exists
        when :open then open_flags(call).anybits?(exists ? WRITING_FLAGS : File::CREAT)
        else true
        end
      end

      # Nil for a call that opens nothing.
      def open_flags(call)
        case call.name
        when :open then call.arguments[1]
        when :openat then call.arguments[2]
        when :openat2 then call.bytes(call.arguments[2], 8).unpack1("Q")
        when :creat then File::WRONLY | File::CREAT | File::TRUNC
        end
      end

      # A file with no name, or a log that an earlier use of the program has left there.
      def ordinary_use_of_shared_temp?(call, path)
        flags = open_flags(call)
        return false unless flags
        return true if Fence::WriteRules.shared_temp?(path)

        flags.allbits?(APPENDING) && Fence::WriteRules.left_log?(path)
      end

      # The log's lines go to a file of the trial's own.
      def open_in_shared_temp(call, path)
        Fence::WriteRules.note_shared_temp
        return call.let_through if File.directory?(path)

        stand_in = Fence::WriteRules.stand_in_for_log(path)
        File.open(stand_in, "a") { |file| call.give_file(file, open_flags(call) & CLOSE_ON_EXEC) }
      end

      def refuse(call, path)
        Fence::Refusals.announce("write", path) { {"program" => call.program_name} }
        call.fail_with(Errno::EACCES)
      end
    end
  end
end
