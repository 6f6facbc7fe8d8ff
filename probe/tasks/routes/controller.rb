# frozen_string_literal: true

module RailgaugeProbe
  module RoutesTask
    # A controller that some route names.
    class Controller
      TOKEN_HEADER = /(?:headers|env)\[["'](?:HTTP_)?([\w-]*(?:api[_-]?key|(?:api|auth|access)[_-]?token))["']\]/i
      AUTHORIZATION = /_with_http_token|request\.(authorization|\w+\[["'](HTTP_)?Authorization)/i

      # The folders of the app's own code, with those of its packs and engines.
      def self.folders
        @folders ||= begin
          gem_homes = [*Gem.path, (Bundler.bundle_path if defined?(Bundler))].compact.map { |home| "#{home}/" }
          paths = ActiveSupport::Dependencies.autoload_paths.map(&:to_s)
          paths.select { |path| path.start_with?("#{Rails.root}/") && !path.start_with?(*gem_homes) }
        end
      end

      # The header in which the controllers look for a token, if they do.
      def self.token_header
        files = folders.grep(/controllers\z/).flat_map { |folder| Dir.glob("#{folder}/**/*.rb").sort }
        source = files.map { |file| File.binread(file) }.join
        name = source[TOKEN_HEADER, 1] || ("Authorization" if source =~ AUTHORIZATION)
        name && name.tr("_", "-")
      end

      def initialize(path)
        @path = path
        @own = self.class.folders.any? { |folder| File.file?("#{folder}/#{path}_controller.rb") }
        @class = "#{path.camelize}Controller".safe_constantize if @own
      end

      # `resources` also makes routes to actions that nobody has written.
      def own_action?(action)
        return false unless @class && action

        @class.action_methods.include?(action) || templates(action).any?
      end

      def json_only?(action)
        return false unless @class
        return true if !(@class < ActionController::Base) || @path =~ %r{(\A|/)api/}

        files = templates(action)
        files.any? && files.all? { |file| File.basename(file) =~ /\.json\.|\.jbuilder\z/ }
      end

      private

      def templates(action)
        return [] unless @class.respond_to?(:view_paths)

        @class.view_paths.flat_map { |folder| Dir.glob("#{folder}/#{@path}/#{action}.*") }
      end
    end
  end
end
