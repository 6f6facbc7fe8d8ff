# frozen_string_literal: true

# Railgauge runs this once, on its own copy of the database. It makes an account for each simulated user, and some rows for
# every resource that has none. Make them more like your real data, and the results will be more like production.
abort "This file is for Railgauge's copy of the database. Use `railgauge run`." unless ENV["RAILGAUGE_USERS"]
require File.expand_path("config/environment")
Rails.application.reload_routes!

def sample(model, column, number)
  return model.defined_enums[column.name].keys.first if model.defined_enums.key?(column.name)

  case column.type
  when :string, :citext then column.name.include?("email") ? "sample#{number}@example.com" : "#{column.name}#{number}"
  when :text then "Sample text number #{number}, long enough to be worth rendering. " * 4
  when :integer, :decimal, :float then number
  when :boolean then false
  when :date, :datetime, :time then Time.utc(2024, 1, 1) + number * 86_400
  end
end

def create(model, number, given = {})
  parents = model.reflect_on_all_associations(:belongs_to).reject(&:polymorphic?)
  columns = model.content_columns.select { |column| column.default.nil? && column.name !~ /\A(created|updated|deleted|locked)_at\z|password|token|unconfirmed/ }
  columns.select! { |column| !column.null || model.validators_on(column.name).any? } unless given.empty?
  values = columns.to_h { |column| [column.name, sample(model, column, number)] }
  model.create!(values.merge(parents.to_h { |parent| [parent.name, parent.klass.first] }, given))
end

account = Devise.mappings.values.first&.to if defined?(Devise)
login = account ? Array(account.authentication_keys).flatten.first.to_s : "email_address"
account ||= User if File.exist?("app/controllers/concerns/authentication.rb") && defined?(User) && User.column_names.include?(login)

(1..Integer(ENV["RAILGAUGE_USERS"])).each do |number|
  name = login.include?("email") ? "railgauge#{number}@example.com" : "railgauge#{number}"
  next if account.nil? || account.exists?(login => name)

  confirmed = account.column_names.include?("confirmed_at") ? {"confirmed_at" => Time.now} : {}
  create(account, number, confirmed.merge(login => name, "password" => "Railgauge-sample-1"))
end

controllers = Rails.application.routes.routes.map(&:defaults).select { |route| route[:action] == "show" }.map { |route| route[:controller] }
models = controllers.filter_map { |name| name.split("/").last.classify.safe_constantize }.uniq.select { |model| model.respond_to?(:table_exists?) && model.table_exists? }
models.sort_by { |model| model.reflect_on_all_associations(:belongs_to).size }.each do |model|
  (1..20).each { |number| create(model, number) } unless model.exists?
rescue ActiveRecord::ActiveRecordError => error
  warn "No sample rows for #{model}: #{error.message}"
end
